#include "core/selection/preselection.h"

#include "tests/core/selection/fixtures.h"

namespace assay::test {

using namespace selection;

TEST_CASE("a repeated selection sees only its training rows") {
  Simulation simulation(300, 8);
  const Numbers early = simulation.add_normal("early");
  const Numbers late = simulation.add_normal("late");
  simulation.add("y", [&](std::size_t row) { return row < 100 ? early[row] : 10 * late[row]; });
  const Rows rows = all_rows(100);
  const Names candidates = {"early", "late"};
  const Preselection preselection{.selected = {"late"}, .selected_for = "y"};
  CHECK(reselect(preselection, simulation.table(), candidates, rows, {}, {}) == Names{"early"});
  CHECK(final_features(preselection, candidates) == Names{"late"});
  CHECK(reselect({}, simulation.table(), candidates, rows, {}, {}) == candidates);
}

TEST_CASE("a repeated selection tells the same class from the rest") {
  Simulation simulation(300, 10);
  const Numbers marks_common = simulation.add_normal("marks common");
  const Numbers marks_rare = simulation.add_normal("marks rare");
  simulation.add_texts("y", [&](std::size_t row) {
    if (marks_common[row] > 0) return "common";
    return marks_rare[row] > 0.8 ? "rare" : "other";
  });
  const Table table = simulation.table();
  const Findings findings = run_analysis(kind(), table, changed(on_y, {{"positive", "common"}}))->findings(table, {});
  Schema<Preselection> schema;
  add_preselection(schema);
  const Preselection handed_on = schema.read(action_starting(findings, "Boost").changes);
  const Rows rows = all_rows(table.rows());
  CHECK(reselect(handed_on, table, {"marks common", "marks rare"}, rows, {}, {}) == Names{"marks common"});
}

TEST_CASE("a repeated selection keeps every pin, whatever its limit") {
  const Table table = planted_table(300, 0);
  const Preselection preselection{
      .selected = {"a", "b"}, .selected_for = "y", .selected_limit = 1, .selected_pins = {"a", "b"}};
  const Rows rows = all_rows(table.rows());
  CHECK(reselect(preselection, table, {"a", "b", "c"}, rows, {}, {}) == Names{"a", "b"});
}

TEST_CASE("a repeated selection gives a feature even where each says less than chance") {
  Simulation simulation(40, 11);
  simulation.add_texts("pair", [](std::size_t row) { return fmt::format("p{}", row / 2); });
  simulation.add_texts("y", [](std::size_t row) { return fmt::format("c{}", row % 20); });
  const Preselection preselection{.selected = {"pair"}, .selected_for = "y"};
  const Rows rows = all_rows(40);
  CHECK(reselect(preselection, simulation.table(), {"pair"}, rows, {}, {}) == Names{"pair"});
}

}  // namespace assay::test
