#include "tests/core/selection/fixtures.h"

namespace assay::test {

using namespace selection;

TEST_CASE("the view's size decides what is exported and handed on") {
  const Table table = planted_table();
  const ResultPointer result = run_analysis(kind(), table, on_y);
  const Values view = {{"size", 1.3}};
  CHECK(result->exported("reduced", table, view, {}).names() == Names{"a", "y"});
  CHECK(result->chosen_columns(view) == Names{"a"});
  CHECK(result->findings(table, {{"size", "many"}, {"feature", "absent"}}).headline ==
        result->findings(table, {}).headline);
}

TEST_CASE("the tree and the heat map share one order, and can be cut down to what was kept") {
  const ResultPointer result = run_analysis(kind(), planted_table(150, 40), on_y);
  for (const bool focus : {false, true}) {
    const std::vector<Figure> figures = result->findings({}, {{"focus", focus}}).sections.front().figures;
    const auto& map = std::get<HeatMap>(figures[1].plot);
    Names labels;
    for (const TreeNode& node : std::get<TreePlot>(figures[0].plot).nodes) labels.push_back(node.label);
    REQUIRE(labels == map.row_names);
    CHECK(labels.size() == (focus ? 6 : 46));
    const auto place = [&](const char* name) {
      return static_cast<std::size_t>(std::ranges::find(labels, name) - labels.begin());
    };
    CHECK(map.values[place("a") * labels.size() + place("a2")] == Approx(-0.995).margin(0.006));
  }
}

TEST_CASE("a dragged size stays between the pins and the end of the path") {
  const Outcome outcome = run(planted_table(), settings_schema().read(changed(on_y, {{"pin", Names{"a", "b"}}})));
  CHECK(outcome.size(0) == 2);
  CHECK(outcome.size(1000) == outcome.verification->main().search.path.size());
}

}  // namespace assay::test
