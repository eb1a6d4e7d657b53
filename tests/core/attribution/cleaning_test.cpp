#include "core/attribution/storage.h"
#include "core/base/random.h"
#include "tests/core/attribution/fixtures.h"

namespace assay::test {
namespace {

constexpr double a_second = 1.0 / 86'400;

JourneyTotals all_of_log(const Table& log, const Values& options = {}) {
  const Outcome outcome = outcome_of(log, log_roles(options));
  JourneyTotals total = outcome.profile.total;
  return total += outcome.unattributed;
}

Findings findings_of_log(const Table& log, const Values& options = {}) {
  return run_analysis(kind(), log, log_roles(options))->findings(log, {});
}

/// Simulated shoppers who each see “Radio” or “Flyer” and then “Shop”, where a third of them buy.
std::vector<LogRow> shoppers(std::size_t count) {
  Random random(3);
  std::vector<LogRow> rows;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string name = "s" + std::to_string(i);
    const double day = random.uniform(0, 50);
    const double buys = i % 3 == 0 ? 1 : 0;
    rows.push_back({name, day, random.chance(0.5) ? "Radio" : "Flyer"});
    rows.push_back({name, day + 1, "Shop", buys, 10 * buys});
  }
  return rows;
}

}  // namespace

TEST_CASE("a conversion logged again seconds later counts once, until the user says otherwise") {
  const Table log = log_table({{"u", 1, "A"},
                               {"u", 2, "B", 1, 40},
                               {"u", 2 + 4 * a_second, "B", 1, 40},
                               {"u", 2 + 9 * a_second, "", 1, 0},
                               {"v", 2, "B", 1, 40}});
  CHECK(paths_in(log, log_roles()) == Paths{{"A > B", {1, 0}}, {"B", {1, 0}}});
  CHECK(all_of_log(log).value == 80);

  const Premise once = findings_of_log(log).study.at(1);
  CHECK_THAT(once.text, mentions("2 rows log a conversion again"));
  CHECK(all_of_log(log, once.corrections.at(0).changes).conversions == 4);
  const Premise kept = findings_of_log(log, once.corrections.at(0).changes).study.at(1);
  CHECK(all_of_log(log, kept.corrections.at(0).changes).conversions == 2);
}

TEST_CASE("real repeat purchases are not merged") {
  const auto conversions = [](double seconds_later, double worth, const Values& options = {}) {
    return all_of_log(log_table({{"u", 1.3, "A", 1, 9}, {"u", 1.3 + seconds_later * a_second, "A", 1, worth}}), options)
        .conversions;
  };
  CHECK(conversions(5, 9) == 1);
  CHECK(conversions(5, 12) == 2);
  CHECK(conversions(600, 9) == 2);
  CHECK(conversions(600, 9, {{"duplicate-seconds", 900.0}}) == 1);
}

TEST_CASE("duplicates are found among real purchases that are minutes apart") {
  std::vector<LogRow> rows;
  for (const std::string user : {"u", "v", "w"}) {
    for (const double seconds : {0, 3, 150}) rows.push_back({user, 1 + seconds * a_second, "A", 1, 9});
  }
  CHECK(all_of_log(log_table(rows)).conversions == 6);
}

TEST_CASE("purchases that come in bursts, or several to a day, are told from duplicates by their spacing") {
  const bool has_days_only = GENERATE(false, true);
  Random random(5);
  std::vector<LogRow> rows;
  for (int player = 0; player < 200; ++player) {
    double day = random.uniform(0, 30);
    for (int purchase = 0; purchase < 5; ++purchase) {
      day += -std::log(1 - random.uniform()) * (has_days_only ? 2 : 120 * a_second);
      rows.push_back({std::to_string(player), has_days_only ? std::floor(day) : day, "Store", 1, 0.99});
    }
  }
  CHECK(all_of_log(log_table(rows)).conversions == 1000);
  if (has_days_only) {
    const Premise counted_all = findings_of_log(log_table(rows)).study.at(1);
    CHECK(all_of_log(log_table(rows), counted_all.corrections.at(0).changes).conversions < 900);
  }
}

TEST_CASE("in a log of days, a copied row is a duplicate where users seldom buy again soon") {
  std::vector<LogRow> rows = shoppers(90);
  for (LogRow& row : rows) row.day = std::floor(row.day);
  append(rows, std::vector(rows.begin(), rows.begin() + 60));
  CHECK(all_of_log(log_table(rows)).conversions == 30);
}

TEST_CASE("an order id settles what is one conversion") {
  const Table log = log_table({{"u", 1, "A", 1, 25}, {"u", 4, "B", 1, 25}, {"v", 1, "A", 1, 7}, {"v", 1, "A", 1, 7}});
  const auto with_ids = [&](const Names& ids) { return log.with(Column::of_texts("Invoice no.", ids)); };
  CHECK(paths_in(with_ids({"K1", "K1", "K2", "K3"}), log_roles()) == Paths{{"A", {3, 0}}});
  CHECK(all_of_log(with_ids({"K1", "K1", "K2", "K3"})).value == 39);
  CHECK(all_of_log(with_ids({"(not set)", "(not set)", "K2", "K2"})).conversions == 3);
  CHECK(all_of_log(log.with(Column::of_numbers("n", {1, 1, 2, 2})), {{"order-id", "n"s}}).conversions == 2);
}

TEST_CASE("the items of an order are one conversion, worth their sum") {
  const Table log = log_table({{"u", 1, "A", 1, 5}, {"u", 1, "A", 1, 8}, {"u", 1, "A", 1, 5}, {"u", 1, "A", 1, 2}})
                        .with(Column::of_numbers("orderId", {77, 77, 77, 77}));
  CHECK(all_of_log(log).conversions == 1);
  CHECK(all_of_log(log).value == 20);
}

TEST_CASE("order ids are found without a name, and a buyer's address is not taken for them") {
  std::vector<LogRow> rows = shoppers(90);
  Names orders;
  Names addresses;
  for (const LogRow& row : rows) {
    orders.push_back(row.converted > 0 ? "x" + row.user : "");
    addresses.push_back(row.converted > 0 ? row.user + " Road" : "");
  }
  const auto add_purchase = [&](std::size_t of_row, double days_later, const std::string& order) {
    rows.push_back({rows[of_row].user, rows[of_row].day + days_later, "Shop", 1, 10});
    orders.push_back(order);
    addresses.push_back(addresses[of_row]);
  };
  add_purchase(1, 0.2, orders[1]);
  add_purchase(7, 9, "y1");
  add_purchase(13, 9, "y2");
  const Table log = log_table(rows).with(Column::of_texts("Adresse", addresses));
  CHECK(all_of_log(log).conversions == 33);
  CHECK(all_of_log(log.with(Column::of_texts("Beleg", orders))).conversions == 32);
}

TEST_CASE("a refund comes off its own purchase, and is no touch") {
  const auto value_by_channel = [](const Table& log) {
    const Outcome outcome = outcome_of(log, log_roles());
    CHECK(outcome.channels.size() == 2);
    CHECK(outcome.profile.total.journeys() == 2);
    return std::pair(credit_of(outcome, Model::Last, "A", Measure::Value),
                     credit_of(outcome, Model::Last, "B", Measure::Value));
  };
  const auto refunding = [](double amount, double converted = 0) {
    return log_table({{"u", 1, "A", 1, 30}, {"u", 5, "B", 1, 70}, {"u", 9, "Support", converted, -amount}});
  };
  CHECK(value_by_channel(refunding(10)) == std::pair(30.0, 60.0));
  CHECK(value_by_channel(refunding(10, 1)) == std::pair(30.0, 60.0));
  CHECK(value_by_channel(refunding(30)) == std::pair(0.0, 70.0));
  CHECK(value_by_channel(refunding(80)) == std::pair(20.0, 0.0));
  CHECK(value_by_channel(refunding(10).with(Column::of_texts("order_ref", {"a", "b", "a"}))) == std::pair(20.0, 70.0));
  CHECK_THAT(findings_of_log(refunding(125)).study.at(1).text, mentions("100") && mentions("25.00 match no purchase"));
}

TEST_CASE("a refund may be an event with a positive amount, or take the conversion back") {
  const Table log = log_table({{"u", 1, "A", 1, 30}, {"v", 1, "A", 1, 8}, {"u", 3, "A", 0, 12}, {"w", 1, "A"}});
  const Table events = log.with(Column::of_texts("converted", {"purchase", "purchase", "refund", "view"}));
  CHECK(all_of_log(events).value == 26);
  CHECK(all_of_log(events.with(Column::of_numbers("worth", {30, 8, blank, blank}))
                       .with(Column::of_numbers("refund_value", {blank, blank, 5, blank})))
            .value == 33);

  const JourneyTotals cancelled = all_of_log(
      log.with(Column::of_numbers("converted", {1, 1, -1, 0})).with(Column::of_numbers("worth", {30, 8, -30, 0})));
  CHECK(cancelled.conversions == 1);
  CHECK(cancelled.value == 8);
}

TEST_CASE("negative numbers that are costs or codes are not taken for refunds") {
  const Table log = log_table({{"u", 1, "A", 0, -1}, {"u", 2, "B", 0, -1}, {"u", 3, "A", 1, 9}, {"u", 4, "B", 0, -1}});
  CHECK(paths_in(log, log_roles()) == Paths{{"A > B > A", {1, 0}}, {"B", {0, 1}}});
  CHECK(all_of_log(log).value == 9);
  const Table coded = log.with(Column::of_numbers("converted", {-1, -1, 1, -1}));
  CHECK(refusal_of([&] { all_of_log(coded); }).setting() == "conversion-event");
}

TEST_CASE("in a table of paths, a negative value comes off the same path") {
  const Outcome outcome = of_paths({{"A > B", 2, 5, 60}, {"A>B", 0, 0, -15}, {"C", 1, 5, 20}, {"D", 1, 0, -4}});
  CHECK(credit_of(outcome, Model::Last, "B", Measure::Value) == 45);
  CHECK(outcome.profile.total.value == 65);
  CHECK(outcome.cleaning.refunds.unmatched == 4);
}

TEST_CASE("robots are named and leave the credit as it was, unless they are kept") {
  std::vector<LogRow> rows = shoppers(300);
  const double clean = credit_of(outcome_of(log_table(rows), log_roles()), Model::Linear, "Radio");
  for (const std::string name : {"monitor", "spider"}) {
    for (int i = 0; i < 400; ++i) rows.push_back({name, i / 10.0, i % 2 == 0 ? "Radio" : "Ping"});
  }
  rows.push_back({"spider", 45, "Radio", 1, 10});
  const Table log = log_table(rows);
  const Outcome outcome = outcome_of(log, log_roles());
  CHECK(credit_of(outcome, Model::Linear, "Radio") == clean);
  CHECK_FALSE(contains(outcome.channels, "Ping"));
  CHECK(outcome.unattributed.conversions == 1);

  const Premise premise = findings_of_log(log).study.at(1);
  CHECK_THAT(premise.text, mentions("“spider” and “monitor”") && mentions("57.2%"));
  CHECK(run_analysis(kind(), log, log_roles())->summary()["notes"].back() == premise.text);
  CHECK(contains(outcome_of(log, log_roles(premise.corrections.at(0).changes)).channels, "Ping"));
}

TEST_CASE("the busiest people of a long-tailed log are no robots") {
  Random random(GENERATE(1U, 2U, 3U));
  std::vector<LogRow> rows;
  for (int user = 0; user < 3000; ++user) {
    const double touches = std::exp(random.normal(1, 1.3));
    for (int i = 0; i < touches; ++i) {
      rows.push_back({std::to_string(user), random.uniform(0, 90), "Web", random.chance(0.03) ? 1.0 : 0.0});
    }
  }
  CHECK(findings_of_log(log_table(rows), {{"models", Names{"last"}}}).study.size() == 1);
}

TEST_CASE("what was found is stored, and checked when it is read") {
  const Outcome outcome = outcome_of(log_table({{"u", 1.5, "A", 1, 5}, {"u", 1.5, "A", 1, 5}}), log_roles());
  CHECK(decode_outcome(encode_outcome(outcome)).cleaning.duplicates.by_time == 1);

  Outcome damaged = outcome;
  damaged.cleaning.robots.count = -1;
  CHECK_THROWS_AS(decode_outcome(encode_outcome(damaged)), Refusal);
}

}  // namespace assay::test
