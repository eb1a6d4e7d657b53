#include "tests/core/attribution/fixtures.h"

namespace assay::test {
namespace {

Table shuffled_log() {
  return log_table({{"ann", 80, "C", 1, 30},
                    {"bob", 61, "B"},
                    {"ann", 0, "A"},
                    {"ann", 70, "B", 0, 5},
                    {"ann", 85, "A"},
                    {"ann", 86, "", 1, 10},
                    {"ann", 88, "D"},
                    {"cy", 64, "", 1, 7}});
}

}  // namespace

TEST_CASE("a log is cut into journeys at each conversion") {
  CHECK(paths_in(shuffled_log(), log_roles()) ==
        Paths{{"A > B > C", {1, 0}}, {"A", {1, 0}}, {"D", {0, 1}}, {"B", {0, 1}}});
  const Outcome outcome = outcome_of(shuffled_log(), log_roles());
  CHECK(outcome.unattributed.value == 7);
  CHECK(outcome.census.rows_with_stray_value == 1);
  CHECK(outcome.census.open_journeys == 1);
  CHECK(outcome.profile.median_days == 40.5);
}

TEST_CASE("at one instant the conversion comes last, and touches keep the file's order") {
  CHECK(paths_in(log_table({{"u", 1, "", 1}, {"u", 1, "B"}, {"u", 1, "A"}}), log_roles()) == Paths{{"B > A", {1, 0}}});
}

TEST_CASE("the journey options of a log") {
  const auto with = [](const Values& options) { return paths_in(shuffled_log(), log_roles(options)); };
  CHECK(with({{"lookback", 10.0}}).contains("B > C"));
  CHECK(with({{"lookback", 9.9}}).contains("C"));
  CHECK(with({{"gap", 30.0}}) == Paths{{"A", {1, 1}}, {"B > C", {1, 0}}, {"D", {0, 1}}, {"B", {0, 1}}});
  CHECK_FALSE(with({{"exclude-open", true}}).contains("D"));
  // Day 80 is 22 March.
  CHECK(with({{"from", "1970-03-22"s}, {"until", "1970-03-22"s}}) == Paths{{"A > B > C", {1, 0}}});
  CHECK(refusal_of([&] { with({{"from", "March"s}}); }).setting() == "from");
}

TEST_CASE("a journey outside the dates is not counted as ended by the gap") {
  const auto cut_by_gap = [](const std::string& from) {
    return outcome_of(shuffled_log(), log_roles({{"gap", 30.0}, {"from", from}})).census.journeys_cut_by_gap;
  };
  CHECK(cut_by_gap("1970-01-01") == 1);
  CHECK(cut_by_gap("1970-01-02") == 0);
}

TEST_CASE("a conversion may be one value of an event column") {
  const Table log = log_table({{"u", 1, "A"}, {"u", 2, "B"}, {"u", 3, "Purchase"}});
  CHECK(paths_in(log, log_roles({{"converted", "channel"s}})) == Paths{{"A > B", {1, 0}}});

  const Table unclear = log.with(Column::of_texts("converted", {"view", "signup", "view"}));
  const Refusal question = refusal_of([&] { paths_in(unclear, log_roles()); });
  CHECK(paths_in(unclear, log_roles(question.remedies().at(1).changes)) ==
        Paths{{"A > B", {1, 0}}, {"Purchase", {0, 1}}});
}

TEST_CASE("numbers other than 0 and 1 are counts, revenue or codes") {
  const Table log = log_table({{"u", 1, "A"}, {"u", 2, "B", 2, 59.9}});
  CHECK(paths_in(log, log_roles()) == Paths{{"A > B", {2, 0}}});
  CHECK(paths_in(log, log_roles({{"converted", "worth"s}})) == Paths{{"A > B", {1, 0}}});
  const Table coded = log.with(Column::of_numbers("converted", {1, 2}));
  const Refusal question = refusal_of([&] { paths_in(coded, log_roles()); });
  CHECK(paths_in(coded, log_roles(question.remedies().at(1).changes)) == Paths{{"A > B", {1, 0}}});
}

TEST_CASE("numeric users and times are understood") {
  const auto decayed = [](std::vector<double> times) {
    const Table log = log_table({{"", 0, "A"}, {"", 0, "B", 1}})
                          .with(Column::of_numbers("user", {7, 7}))
                          .with(Column::of_numbers("time", std::move(times)));
    return credit_of(outcome_of(log, log_roles()), Model::Decay, "A");
  };
  CHECK(decayed({3, 10}) == Approx(1.0 / 3));
  CHECK(decayed({20240226, 20240304}) == Approx(1.0 / 3));
  CHECK(decayed({1.7e12, 1.7e12 + 7 * 86'400e3}) == Approx(1.0 / 3));
}

TEST_CASE("a conversion without a user or a time is unattributed, not lost") {
  const Outcome outcome = outcome_of(log_table({{"u", 1, "A", 1}, {"", 1, "A", 1}, {"v", blank, "A", 1}}), log_roles());
  CHECK(outcome.unattributed.conversions == 2);
  CHECK(outcome.census.rows_without_user + outcome.census.rows_without_time == 2);
}

TEST_CASE("a log's missing role is refused by name") {
  CHECK(refusal_of([] { outcome_of(shuffled_log(), {{"user", "user"s}}); }).setting() == "time");
}

}  // namespace assay::test
