#include "core/attribution/journeys/branch.h"
#include "core/attribution/findings/findings.h"
#include "tests/core/attribution/fixtures.h"

namespace assay::test {

TEST_CASE("a branch is followed from either end") {
  const Table table = path_table({{"A > B > C", 3, 7}, {"A > B", 1, 9}, {"A > C", 5, 5}, {"B > C", 2, 0}});
  const ResultPointer result = run_analysis(kind(), table, path_roles());
  const auto branches_under = [&](const Values& view) {
    const Findings findings = result->findings(table, view);
    return std::get<BarPlot>(item_with(section_called(findings, "Paths").figures, "branches"s, &Figure::id).plot);
  };
  const BarPlot forwards = branches_under({{"branch", "A"s}});
  CHECK(forwards.categories == Names{"A > B", "A > C"});
  CHECK(forwards.series.at(1).values == std::vector<double>{16, 5});
  CHECK(branches_under({{"branch", "A"s}, {"converters", true}}).categories == Names{"A > C", "A > B"});
  const BarPlot backwards = branches_under({{"branch", "C < B"s}, {"backwards", true}});
  CHECK(backwards.categories == Names{"C < B < A"});
  CHECK(backwards.series.at(0).values == std::vector<double>{3});
}

TEST_CASE("a sample of very many paths stands for them all") {
  const Outcome outcome = of_paths(simulated_paths(100'000, std::vector<double>(200, 0.1), 1),
                                   {{"models", Names{"last"}}, {"order", "1"s}});
  REQUIRE(static_cast<double>(outcome.profile.paths.size()) < outcome.profile.distinct_paths);
  const JourneyTotals total = follow({}, outcome.profile, 1).total;
  CHECK(total.conversions == Approx(outcome.profile.total.conversions).epsilon(0.01));
  CHECK(total.nulls == Approx(outcome.profile.total.nulls).epsilon(0.01));
}

TEST_CASE("ticked channels are grouped, whatever their names hold") {
  const std::vector<PathRow> rows = {{"a; b=c", 1, 1}, {"d, e > f", 2, 1}, {"g", 4, 1}};
  const auto grouping = [&](const Values& settings, const Names& ticked) {
    return section_called(make_findings(of_paths(rows, settings), {.grouped = ticked}), "Paths")
        .actions.front()
        .changes;
  };
  const Values once = grouping({}, {"a; b=c", "d, e"});
  check_credit(of_paths(rows, once), Model::First, {{"a; b=c + d, e", 3}, {"g", 4}});
  check_credit(of_paths(rows, grouping(once, {"a; b=c + d, e", "g"})), Model::First, {{"a; b=c + d, e + g", 7}});
}

}  // namespace assay::test
