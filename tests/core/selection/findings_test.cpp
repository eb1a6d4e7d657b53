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
    const std::vector<Figure> figures = result->findings({}, {{"focus", focus}}).sections[1].figures;
    const auto& map = std::get<HeatMap>(figures[2].plot);
    Names labels;
    for (const TreeNode& node : std::get<TreePlot>(figures[1].plot).nodes) labels.push_back(node.label);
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

TEST_CASE("each tab of a selection has one main button at most, and the lead figures exist") {
  const Findings findings = run_analysis(kind(), planted_table(), on_y)->findings({}, {});
  Names titles;
  for (const Section& section : findings.sections) {
    titles.push_back(section.title);
    CHECK(section.actions.size() <= 1);
  }
  CHECK(titles == Names{"Drivers", "Stand-ins", "Reliability", "Methods"});
  CHECK(findings.lead_figures == Names{"drivers", "error-by-size"});
  CHECK_THAT(findings.headline, mentions("Keep 3 columns") && mentions("of its variation"));
}

}  // namespace assay::test
