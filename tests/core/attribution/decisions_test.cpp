#include "tests/core/attribution/fixtures.h"

namespace assay::test {

TEST_CASE("spend becomes cost per conversion, return and a budget") {
  const Table table = path_table({{"A > A > B", 10, 40, 1000}, {"A", 10, 40, 500}, {"C", 5, 5, 100}});
  const ResultPointer result = run_analysis(kind(), table, path_roles({{"merge-repeats", true}}));
  // A: 50 + 150 touches at 2, for merged touches were paid for. B: 15% of the 1,000 that it closes.
  const Values view = {{"spend", Grid{{"A", {50, 2, 0}}, {"B", {0, 0, 15}}}}, {"model", "linear"s}};
  const Findings findings = result->findings(table, view);
  const std::vector<Listing>& listings = section_called(findings, "Money").listings;
  CHECK(std::get<Estimate>(listings.at(0).rows[0][1]).value == Approx(350.0 / 15));
  CHECK(std::get<Estimate>(listings.at(1).rows[1][1]).value == Approx(500.0 / 150));
  CHECK(listings.at(2).rows == std::vector<std::vector<Cell>>{{"A", 350.0, 375.0, 25.0}, {"B", 150.0, 125.0, -25.0}});
}

TEST_CASE("a budget that favours a loss-making channel says so") {
  const Table table = path_table({{"A", 10, 40, 80}, {"B", 10, 40, 10}});
  const Values view = {{"spend", Grid{{"A", {100}}, {"B", {300}}}}, {"model", "last"s}};
  const Findings findings = run_analysis(kind(), table, path_roles())->findings(table, view);
  CHECK_THAT(section_called(findings, "Money").paragraphs.back(),
             mentions("“A” (0.800 per unit spent), which returns less"));
}

TEST_CASE("switching off every channel leaves Shapley's baseline, and nothing under the others") {
  const Table log = busy_log();
  const ResultPointer result = run_analysis(kind(), log, log_roles());
  const Json summary = result->summary();
  const double attributed = summary["conversions"].get<double>() - summary["unattributed"]["conversions"].get<double>();
  const Findings findings = result->findings(log, {{"off", Names{"Direct", "A", "B", "C", "gone"}}});
  const std::vector<KeyFigure>& lost = section_called(findings, "What if").key_figures;
  CHECK(lost.at(0).estimate.value ==
        Approx(attributed - summary["models"]["shapley"]["baseline"]["conversions"].get<double>()));
  CHECK(lost.at(1).estimate.value == Approx(attributed));
  CHECK(lost.at(2).estimate.value == Approx(attributed));
}

TEST_CASE("a what-if is as uncertain as the conversions that it loses") {
  // Without A, the 400 that it converts alone are lost, give or take 20.
  const Table table = path_table({{"A", 400, 9600}, {"B", 200, 9800}, {"A > B", 59, 941}, {"C", 0, 10'000}});
  const Findings findings =
      run_analysis(kind(), table, path_roles({{"bootstrap", 200.0}}))->findings(table, {{"off", Names{"A"}}});
  const Estimate lost = section_called(findings, "What if").key_figures.at(0).estimate;
  CHECK(lost.high - lost.low == Approx(2 * z_95 * 21).epsilon(0.25));
}

}  // namespace assay::test
