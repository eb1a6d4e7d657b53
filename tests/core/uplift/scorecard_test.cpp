#include "core/uplift/uplift.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;
namespace {

Estimate estimate_at(const Json& entry, const std::string& key) {
  return {entry[key].get<double>(), entry[key + "_low"].get<double>(), entry[key + "_high"].get<double>()};
}

}  // namespace

TEST_CASE("a test with no features still gets its scorecard and its plan") {
  const Table table({column_from("t", 2'000, [](std::size_t row) { return row % 2; }),
                     column_from("y", 2'000, [](std::size_t row) { return row / 2 % 100 < (row % 2 ? 15U : 10U); })});
  const ResultPointer result = kind().load(quick_result(table)->stored(), table);
  const Estimate lift = estimate_at(result->summary()["scorecard"][0], "lift");
  // Katz's interval for 150 against 100 in 1,000 is 1.183 to 1.902.
  CHECK(lift.value == Approx(0.5));
  CHECK(lift.low == Approx(0.183).margin(0.005));
  CHECK(lift.high == Approx(0.902).margin(0.005));
  CHECK_THAT(result->findings(table, {}).headline, mentions("the treatment raises “y”: +5.0 pts"));
  CHECK(result->exported("targets", table, {{"cost", 1.0}, {"budget", 50.0}}, {}).rows() == 50);
}

TEST_CASE("intervals of a lift and of an adjusted effect hold the truth") {
  constexpr int trials = 200;
  int lifts = 0;
  for (int trial = 0; trial < trials; ++trial) {
    Random random(trial);
    Sample sample{.rows = all_rows(240)};
    double shop = 0;
    for (const Row row : sample.rows) {
      if (row % 8 == 0) shop = random.normal();
      sample.clusters.push_back(static_cast<Code>(row / 8));
      sample.outcomes.push_back(random.normal(5 + shop + sample.treated.emplace_back(row / 8 % 3 == 0), 2));
    }
    lifts += covers(lift_in(sample, 1), 0.2);
  }
  CHECK(lifts == Approx(0.95 * trials).margin(0.04 * trials));

  const Table table = Simulation{.effect = [](double) { return 0.1; }, .noise = 0.3}.table();
  const ResultPointer result = quick_result(table);
  const Json cell = result->summary()["scorecard"][0];
  const Estimate adjusted = estimate_at(cell, "adjusted");
  CHECK(covers(adjusted, 0.1));
  CHECK(margin_of(adjusted) == Approx(z_95 * 0.3 * 2 / std::sqrt(2'000)).epsilon(0.1));
  CHECK(result->findings(table, {}).key_figures.front().estimate == adjusted);
}

TEST_CASE("other outcomes are measured, never used as features, and widen only their own intervals") {
  const Table base = Simulation{.effect = [](double) { return 0.2; }, .binary = true}.table();
  const std::span<const double> bought = base.column("y").numbers();
  const Table table =
      base.with(column_from("basket", base.rows(), [&](std::size_t row) { return bought[row] > 0 ? 30 : blank; }));
  const Json summary = quick_result(table, {{"metric", Names{"basket", "y"}}})->summary();
  CHECK(summary["features"] == Json{"x", "z"});
  REQUIRE(summary["scorecard"].size() == 2);
  const Estimate rate = estimate_at(summary["scorecard"][0], "effect");
  const Estimate basket = estimate_at(summary["scorecard"][1], "effect");
  CHECK(margin_of(rate) == Approx(margin_of(effect_of(*quick_result(base)))));
  CHECK(basket.value == Approx(30 * rate.value));
  CHECK(margin_of(basket) == Approx(30 * margin_of(rate) * 2.2414 / 1.96).epsilon(0.01));
}

TEST_CASE("versions of a treatment are offered as arms, and compared with each other") {
  const Table base = Simulation{.rows = 3'000, .effect = [](double) { return 1; }}.table();
  const auto is_doubled = [&](std::size_t row) { return base.column("t").numbers()[row] > 0 && row % 2 == 0; };
  const Table table = base.with(column_from("doubled", base.rows(), is_doubled))
                          .with(column_from("y", base.rows(), [&](std::size_t row) {
                            return base.column("y").numbers()[row] + 0.5 * is_doubled(row);
                          }));
  const Refusal question = refusal_of([&] { quick_result(table); });
  CHECK_FALSE(contains(question.remedies(), "Randomised within “doubled”", &Remedy::label));
  const Remedy answer = item_with(question.remedies(), "Versions given at random", &Remedy::label);
  const Json pair = quick_result(table, answer.changes)->summary()["comparisons"][0];
  CHECK(pair["arm"] == "doubled");
  CHECK(pair["against"] == "treated, without doubled");
  CHECK(covers(estimate_at(pair, "effect"), 0.5));
}

TEST_CASE("a named segment is tested, and its few blanks are listed but not drawn") {
  const Table base =
      Simulation{.rows = 6'000, .effect = [](double x) { return x > 0.5 ? 0.08 : 0; }, .binary = true}.table();
  Names regions;
  for (const double x : base.column("x").numbers())
    regions.emplace_back(regions.size() % 200 == 0 ? "" : x > 0.5 ? "north" : "south");
  const Table table = base.with(Column::of_texts("region", regions));
  const ResultPointer result = quick_result(table, {{"segment", Names{"region", "z"}}, {"validation", "none"}});
  CHECK(result->summary()["segment_tests"]["region"]["p"].get<double>() < 0.02);
  CHECK(result->summary()["segment_tests"]["z"]["p"].get<double>() > 0.05);
  const Findings findings = result->findings(table, {});
  CHECK_THAT(joined(findings.summary, " "), mentions("differs by “region”") && !mentions("“z”"));
  const Section& section = section_called(findings, "Segments");
  CHECK(std::get<BarPlot>(section.figures.front().plot).categories == Names{"north", "south"});
  CHECK(std::get<std::string>(section.listings.front().rows[2].front()) == "region: (blank)");

  const Action alone = section.actions.at(0);
  const Table list =
      quick_result(table, alone.changes)->exported("targets", table, {{"cost", 0.04}, {"value", 1.0}}, {});
  CHECK(list.rows() == Approx(3'000).margin(150));
  CHECK_FALSE(contains(list.column("region").levels(), "south"));
}

TEST_CASE("the next test is filled in from the experiment") {
  const Table table = Simulation{.effect = [](double) { return 0.2; }, .binary = true}.table();
  const Action next = section_called(quick_result(table)->findings(table, {}), "Scorecard").actions.front();
  CHECK(next.target == "sample-size");
  CHECK(value_of<double>(next.changes, "rate") == Approx(0.2).margin(0.03));
  CHECK(value_of<double>(next.changes, "lift") == Approx(0.85).margin(0.3));
}

}  // namespace assay::test
