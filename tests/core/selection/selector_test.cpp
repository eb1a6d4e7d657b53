#include "core/selection/selector.h"

#include "tests/core/selection/fixtures.h"

namespace assay::test {

using namespace selection;

namespace {

study::SelectorPointer linked_selector(const Table& table, const Values& settings, const Values& view = {},
                                       const Values& model = {}) {
  const study::SelectorFactory factory = selector_factory();
  const Output selection{.result = run_analysis(kind(), table, settings), .decisions = view};
  return factory.make({{factory.inputs.front().key, selection}}, model);
}

}  // namespace

TEST_CASE("a repeated selection sees only its training rows") {
  Simulation simulation(300, 8);
  const Numbers early = simulation.add_normal("early");
  const Numbers late = simulation.add_normal("late");
  simulation.add("y", [&](std::size_t row) { return row < 100 ? early[row] : 10 * late[row]; });
  const Rows rows = all_rows(100);
  const Names candidates = {"early", "late"};
  const auto selector = make_selector({{"selected", Names{"late"}}, {"selected-for", "y"}});
  CHECK(selector->reselect(simulation.table(), candidates, rows, {}, {}) == Names{"early"});
  CHECK(selector->final_features(candidates) == Names{"late"});
  CHECK(make_selector({})->reselect(simulation.table(), candidates, rows, {}, {}) == candidates);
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
  const auto selector = linked_selector(table, changed(on_y, {{"positive", "common"}}));
  CHECK(selector->reselect(table, {"marks common", "marks rare"}, all_rows(table.rows()), {}, {}) ==
        Names{"marks common"});
}

TEST_CASE("a selector has every setting of its selection, and the size in its view") {
  const Values given = {
      {"sample-rows", 150.0}, {"group-correlation", 0.5}, {"ignore", Names{"noise0"}}, {"pin", Names{"b"}}};
  const auto selector = linked_selector(planted_table(), changed(on_y, given), {{"size", 2.0}});
  const Values settings = selector->settings();
  CHECK(value_of<double>(settings, "selected-sample-rows") == 150);
  CHECK(value_of<double>(settings, "selected-group-correlation") == 0.5);
  CHECK(value_of<double>(settings, "selected-limit") == 2);
  CHECK(initials(value_of<Names>(settings, "selected")) == "ab");
  CHECK(make_selector(settings)->settings() == settings);

  study::Settings model{.ignore = {"own"}};
  selector->constrain(model);
  CHECK(model.ignore == Names{"own", "noise0"});
  CHECK(model.include == Names{"b"});
}

TEST_CASE("a column that only the model takes back in is used by the final model and by the tested ones alike") {
  const Table table = planted_table(300, 1);
  const auto selector = linked_selector(table, changed(on_y, {{"ignore", Names{"noise0"}}}), {{"size", 1.0}},
                                        {{"include", Names{"noise0", "c"}}});
  const Names candidates = {"a", "a2", "b", "c", "noise0"};
  CHECK(initials(selector->final_features(candidates)) == "an");
  CHECK(initials(selector->reselect(table, candidates, all_rows(300), {}, {})) == "an");
}

TEST_CASE("a repeated selection keeps every pin, whatever its limit") {
  const Table table = planted_table(300, 0);
  const auto selector = make_selector({{"selected", Names{"a", "b"}},
                                       {"selected-for", "y"},
                                       {"selected-limit", 1.0},
                                       {"selected-pins", Names{"a", "b"}}});
  CHECK(selector->reselect(table, {"a", "b", "c"}, all_rows(table.rows()), {}, {}) == Names{"a", "b"});
}

TEST_CASE("a repeated selection gives a feature even where each says less than chance") {
  Simulation simulation(40, 11);
  simulation.add_texts("pair", [](std::size_t row) { return fmt::format("p{}", row / 2); });
  simulation.add_texts("y", [](std::size_t row) { return fmt::format("c{}", row % 20); });
  const auto selector = make_selector({{"selected", Names{"pair"}}, {"selected-for", "y"}});
  CHECK(selector->reselect(simulation.table(), {"pair"}, all_rows(40), {}, {}) == Names{"pair"});
}

}  // namespace assay::test
