#include "tests/core/attribution/fixtures.h"

namespace assay::test {

TEST_CASE("switching off every channel leaves Shapley's baseline, and nothing under the others") {
  const Table log = busy_log();
  const ResultPointer result = run_analysis(kind(), log, log_roles());
  const Json summary = result->summary();
  const double attributed = summary["conversions"].get<double>() - summary["unattributed"]["conversions"].get<double>();
  const Findings findings = result->findings(log, {{"off", Names{"Direct", "A", "B", "C", "gone"}}});
  const std::vector<KeyFigure>& lost = section_called(findings, "Tests").key_figures;
  CHECK(lost.at(0).estimate.value ==
        Approx(attributed - summary["models"]["shapley"]["baseline"]["conversions"].get<double>()));
  CHECK(lost.at(1).estimate.value == Approx(attributed));
  CHECK(lost.at(2).estimate.value == Approx(attributed));
  CHECK(contains(findings.notes, "“gone” is not among the channels, and so ignored."));
}

TEST_CASE("a what-if leaves out Shapley where it holds the channel at zero") {
  const Table table = path_table({{"A", 400, 3600}, {"A > B", 200, 3800}, {"C", 20, 3980}});
  const Findings findings =
      run_analysis(kind(), table, path_roles({{"bootstrap", 20.0}}))->findings(table, {{"off", Names{"B"}}});
  CHECK_THAT(section_called(findings, "Tests").key_figures.at(0).label, mentions("Markov"));
  CHECK_THAT(section_called(findings, "Tests").paragraphs.back(), mentions("no better"));
}

TEST_CASE("a what-if is as uncertain as the conversions that it loses") {
  // Without A, the 400 that it converts alone are lost, give or take 20.
  const Table table = path_table({{"A", 400, 9600}, {"B", 200, 9800}, {"A > B", 59, 941}, {"C", 0, 10'000}});
  const Findings findings =
      run_analysis(kind(), table, path_roles({{"bootstrap", 200.0}}))->findings(table, {{"off", Names{"A"}}});
  const Estimate lost = section_called(findings, "Tests").key_figures.at(0).estimate;
  CHECK(lost.high - lost.low == Approx(2 * z_95 * 21).epsilon(0.25));
}

}  // namespace assay::test
