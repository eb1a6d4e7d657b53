#include "core/uplift/uplift.h"
#include "tests/core/uplift/designs.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;

TEST_CASE("the interval of the effect holds the truth in every design") {
  const SimulatedDesign design = GENERATE(from_range(simulated_designs()));
  CAPTURE(design.name);
  int held = 0;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const Values settings = changed(design.settings, {{"validation", "none"}});
    held += covers(effect_of(*quick_result(design.table(seed, 0.3), settings)), 0.3);
  }
  CHECK(held >= 35);
}

TEST_CASE("a share that varies over many small groups is a question, with the right answer among the buttons") {
  const Table table = within_clinics(1, 0, 200, 6);
  const Refusal question = refusal_of([&] { quick_result(table); });
  const auto answer = std::ranges::find(question.remedies(), "Randomised within “clinic”", &Remedy::label);
  REQUIRE(answer != question.remedies().end());
  const ResultPointer result = quick_result(table, answer->changes);
  CHECK(covers(effect_of(*result), 0));
  CHECK_THAT(every_sentence(result->findings(table, {})), mentions("compared only within each group of “clinic”"));
  CHECK(effect_of(*quick_result(table, {{"design", "randomised"}})) == effect_of(*result));
  CHECK(effect_of(*quick_result(table, {{"design", "randomised"}, {"same-chance", true}})).low > 0);
}

TEST_CASE("an effect within strata is their effects averaged by rows, without those that lack an arm") {
  TableMaker maker;
  const auto add = [&](const std::string& ward, int rows, double treated, double outcome) {
    for (int row = 0; row < rows; ++row) {
      maker.add("ward", ward);
      maker.add("t", treated);
      maker.add("y", outcome + (row % 2 ? 1 : -1));
    }
  };
  add("east", 10, 1, 14);
  add("east", 50, 0, 10);
  add("west", 30, 1, 51);
  add("west", 10, 0, 50);
  add("closed", 100, 0, 500);
  const Table table = maker.table();
  const ResultPointer result = quick_result(table, {{"within", Names{"ward"}}, {"validation", "none"}});
  CHECK(effect_of(*result).value == Approx(0.6 * 4 + 0.4 * 1));
  CHECK_THAT(result->findings(table, {}).headline, mentions("Where both arms ran (50"));
  CHECK_THAT(
      refusal_of([&] { quick_result(table.with(table.column("t").renamed("u")), {{"within", Names{"u"}}}); }).what(),
      mentions("hardly ever found together"));
}

TEST_CASE("matching takes the differences between pairs out of the effect and of the gain") {
  const Table table = matched_pairs(1, 0.6);
  const Findings findings = quick_result(table, {{"within", Names{"twins"}}})->findings(table, {});
  CHECK(findings.key_figures[0].estimate.high - findings.key_figures[0].estimate.low < 0.55);
  CHECK(findings.key_figures[2].estimate.low > 0);
}

TEST_CASE("clusters are found unasked, and can be denied") {
  const Table table = by_schools(1, 0, 30);
  const ResultPointer result = quick_result(table);
  const Premise premise = result->findings(table, {}).study.front();
  CHECK_THAT(premise.text, mentions("Randomised by “site”"));
  const Estimate naive =
      effect_of(*quick_result(table, changed(premise.corrections[0].changes, {{"ignore", Names{"site"}}})));
  const Estimate honest = effect_of(*result);
  CHECK(honest.value == Approx(naive.value));
  CHECK(honest.high - honest.low > 3 * (naive.high - naive.low));
}

TEST_CASE("too few clusters are offered as an answer, and then refused by their cause") {
  const Table table = by_schools(1, 0, 6);
  const Refusal question = refusal_of([&] { quick_result(table); });
  const auto answer = std::ranges::find(question.remedies(), "Randomised by “site”", &Remedy::label);
  REQUIRE(answer != question.remedies().end());
  CHECK_THAT(refusal_of([&] { quick_result(table, answer->changes); }).what(), mentions("only 3 values of “site”"));
}

TEST_CASE("a growing share is found along a counter, an id or a date, in a shuffled file") {
  const std::string name = GENERATE("seq", "ticket", "enrolled_on");
  const Table table = shuffled(ramp_up(1, 0, true, [&](TableMaker& maker, int row) {
    if (name == "seq") maker.add(name, 5'000 + 2 * row);
    if (name == "ticket") maker.add(name, fmt::format("TK-{}", row));
    if (name == "enrolled_on") maker.add_day(name, std::floor(row / 10.0));
  }));
  const ResultPointer result = quick_result(table);
  CHECK(covers(effect_of(*result), 0));
  const Premise premise = result->findings(table, {}).study.back();
  CHECK_THAT(premise.text, mentions("along " + in_quotes(name)));
  CHECK(effect_of(*quick_result(table, changed(premise.corrections[0].changes, {{"design", "randomised"}}))).low > 0.3);
}

TEST_CASE("a date that the treatment may have moved is a question") {
  const Table table =
      shuffled(ramp_up(1, 0, false, [](TableMaker& maker, int row) { maker.add_day("seen", row / 7.0); }));
  const Refusal question = refusal_of([&] { quick_result(table); });
  REQUIRE(question.remedies()[1].label == "Randomised within “seen”");
  CHECK(covers(effect_of(*quick_result(table, question.remedies()[1].changes)), 0));
}

TEST_CASE("sorting the file changes no effect") {
  const Table plain = Simulation{.effect = [](double) { return 0.3; }, .binary = true}.table();
  const Table table = plain.with(column_from("later", plain.rows(), [&](std::size_t row) {
    return plain.column("t").numbers()[row] + 3 * plain.column("z").numbers()[row];
  }));
  const Names keys = GENERATE(Names{"y"}, Names{"t"}, Names{"y", "t"}, Names{"t", "y"}, Names{"later"});
  CAPTURE(keys);
  Rows rows = all_rows(table.rows());
  for (const std::string& key : keys)
    std::ranges::stable_sort(rows, {}, [&](Row row) { return table.column(key).numbers()[row]; });
  const Table sorted = table.take(rows).with(column_from("line", rows.size(), [](std::size_t row) { return row; }));
  CHECK(effect_of(*quick_result(sorted, {{"ignore", Names{"later"}}})) == effect_of(*quick_result(plain)));
}

TEST_CASE("a few people in both arms are set aside and counted") {
  const Table people =
      Simulation{.rows = 900}.table().with(column_from("member_no", 900, [](auto row) { return row; }));
  Rows rows = all_rows(900);
  append(rows, all_rows(70));
  const Table twice = people.take(rows);
  const Table table = twice.with(column_from("t", rows.size(), [&](std::size_t row) {
    return row < 900 ? twice.column("t").numbers()[row] : 1 - twice.column("t").numbers()[row];
  }));
  const ResultPointer result = quick_result(table);
  CHECK(result->summary()["rows"] == 830);
  CHECK_THAT(result->summary()["notes"].dump(), mentions("70 values of “member_no” are in more than one arm"));
  CHECK(quick_result(table, result->findings(table, {}).study.back().corrections[0].changes)->summary()["rows"] == 970);
}

TEST_CASE("people in both arms are found by text that is not named like an id") {
  Trial trial(1, 0);
  for (int row = 0; row < 1'000; ++row) {
    trial.maker.add("mailbox", fmt::format("{}@example.org", row % 901));
    trial.add(row % 2 == 1, 0);
  }
  CHECK_THAT(quick_result(trial.maker.table())->summary()["notes"].dump(),
             mentions("99 values of “mailbox” are in more than one arm. Their rows were set aside"));
}

TEST_CASE("a table of few values that was appended to itself counts once") {
  const Table base = Simulation{.effect = [](double) { return 0.05; }, .binary = true}.table();
  const Table once(
      {column_from("band", base.rows(), [](std::size_t row) { return row % 25; }), base.column("t"), base.column("y")});
  CHECK(quick_result(once)->summary()["rows"] == 2'000);
  CHECK(effect_of(*quick_result(shuffled(repeated(once, 2)))) == effect_of(*quick_result(once)));
}

TEST_CASE("a place that is left out of the model still forms the strata") {
  const Table table = within_clinics(2, 0, 40, 30);
  CHECK(effect_of(*quick_result(table, {{"ignore", Names{"clinic"}}})) ==
        effect_of(*quick_result(table, {{"within", Names{"clinic"}}})));
}

TEST_CASE("arms that ran at different times are named in the headline, whatever is left out") {
  Trial trial(1, 0);
  for (int row = 0; row < 400; ++row) {
    trial.maker.add_day("shown", std::floor(row / 20.0));
    trial.add(row >= 200, row / 200.0);
  }
  const Table table = trial.maker.table();
  CHECK_THAT(quick_result(table, {{"ignore", Names{"shown"}}})->findings(table, {}).headline,
             mentions("By “shown”, the arms ran at different times"));
}

TEST_CASE("people whose visits were randomised one by one stay in both arms") {
  const Table table = Simulation{.rows = 900}.table().with(
      column_from("visitor_id", 900, [](std::size_t row) { return row < 300 ? row / 2 : row; }));
  const ResultPointer result = quick_result(table);
  CHECK(result->summary()["rows"] == 900);
  CHECK_THAT(every_sentence(result->findings(table, {})), mentions("Each row counts in its own arm"));
}

TEST_CASE("copies count once, and are exported with the score of their original") {
  const Table once = Simulation{.rows = 600}.table();
  const Table table = repeated(once, 3);
  const ResultPointer result = quick_result(table);
  CHECK(effect_of(*result) == effect_of(*quick_result(once)));
  const Table scored = result->exported("scores", table, {}, {});
  const std::span<const double> scores = scored.column("uplift").numbers();
  CHECK(std::ranges::equal(scores.first(600), scores.last(600)));
}

TEST_CASE("a treatment that brings more rows for each person is named in the headline") {
  Trial trial(1, 0);
  for (int shopper = 0; shopper < 400; ++shopper) {
    for (auto orders = 1 + trial.random.below(shopper % 2 ? 5 : 3); orders > 0; --orders) {
      trial.maker.add("shopper", fmt::format("S{}", shopper));
      trial.add(shopper % 2 == 1, 0);
    }
  }
  const Table table = trial.maker.table();
  CHECK_THAT(quick_result(table)->findings(table, {}).headline, mentions("differ in their rows for each “shopper”"));
  const Table even = repeat_visits(1, 0);
  CHECK_THAT(quick_result(even)->findings(even, {}).headline, !mentions("differ in their rows"));
}

TEST_CASE("arm sizes that match no usual split are in the headline until the user vouches for them") {
  const Table table = Simulation{.rows = 20'001, .propensity = [](double) { return 0.47; }}.table();
  const Findings findings = quick_result(table, {{"validation", "none"}})->findings(table, {});
  CHECK_THAT(findings.headline, mentions("match no usual split"));
  CHECK_THAT(quick_result(table, changed(findings.actions.back().changes, {{"validation", "none"}}))
                 ->findings(table, {})
                 .headline,
             !mentions("usual split"));
}

TEST_CASE("an ordinary experiment is taken as it stands") {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const Table base = Simulation{.seed = seed, .propensity = [](double) { return 0.9; }, .binary = true}.table();
    const Table table = base.with(column_from("branch", base.rows(), [](std::size_t row) { return row % 300; }));
    const Findings findings = quick_result(table, {{"validation", "none"}})->findings(table, {});
    CHECK(findings.study.size() == 1);
    CHECK(findings.study.front().corrections.empty());
    CHECK(findings.actions.size() == 1);
  }
}

}  // namespace assay::test
