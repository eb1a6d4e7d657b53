#include "core/selection/selection.h"

#include "core/base/parallel.h"
#include "core/selection/input/thinning.h"
#include "core/selection/preselection.h"
#include "tests/core/selection/fixtures.h"

namespace assay::test {
namespace {

using namespace selection;

const Values on_y = {{"target", "y"}};

Action action_starting(const Findings& findings, const std::string& label) {
  for (const Section& section : findings.sections) {
    for (const Action& action : section.actions) {
      if (action.label.starts_with(label)) return action;
    }
  }
  FAIL("no action starts with " << label);
  return {};
}

Table wide_noise(std::uint64_t seed) {
  Simulation simulation(60, seed);
  simulation.add_noise_columns(300);
  simulation.add("y", [](std::size_t row) { return static_cast<double>(row % 2); });
  return simulation.table();
}

}  // namespace

TEST_CASE("on pure noise the reported quality is chance, and nothing is recommended") {
  double total = 0;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const ResultPointer result = run_analysis(kind(), wide_noise(seed), on_y);
    total += result->summary()["metrics"]["auc"].get<double>();
    CHECK(result->summary()["selected"].empty());
    CHECK_THAT(result->findings({}, {}).headline, mentions("baseline"));
  }
  CHECK(total / 4 < 0.6);
}

TEST_CASE("the reported error is that of the planted noise") {
  const Json summary = run_analysis(kind(), planted_table(), on_y)->summary();
  CHECK(summary["metrics"]["rmse"].get<double>() == Approx(0.5).margin(0.06));
  CHECK(summary["baseline"]["rmse"].get<double>() == Approx(2.5).margin(0.25));
  CHECK(summary["groups"] == Json::parse(R"([["a", "a2"], ["b", "b2"], ["c", "c2"]])"));
  CHECK(summary["path"][0]["folds_chosen"] == 5);
  CHECK(summary["path"][0]["stand_ins"] == Json::array({"a2"}));
}

TEST_CASE("a swap pins the stand-in, bars the feature, and says what that costs") {
  const Table table = planted_table();
  const Action swap = action_starting(run_analysis(kind(), table, on_y)->findings(table, {{"feature", "a2"}}), "Swap");
  CHECK(swap.changes == Values{{"pin", Names{"a2"}}, {"bar", Names{"a"}}});

  const ResultPointer swapped = run_analysis(kind(), table, changed(on_y, swap.changes));
  const Json summary = swapped->summary();
  CHECK(summary["selected"][0] == "a2");
  CHECK(initials(summary["selected"]) == "abc");
  CHECK(summary["unconstrained"]["selected"][0] == "a");
  CHECK(summary["unconstrained"]["error_over_main"]["value"].get<double>() ==
        Approx(summary["unconstrained"]["metrics"]["rmse"].get<double>() - summary["metrics"]["rmse"].get<double>()));
  CHECK_THAT(swapped->findings(table, {}).summary.back(), mentions("higher than that of the free selection"));
}

TEST_CASE("impossible pins and bars are refused") {
  const auto refusal = [](const Values& changes) {
    return refusal_of([&] { run_analysis(kind(), planted_table(40, 0), changed(on_y, changes)); });
  };
  CHECK_THAT(refusal({{"pin", Names{"a"}}, {"bar", Names{"a"}}}).what(), mentions("both"));
  CHECK(refusal({{"pin", Names{"y"}}}).setting() == "pin");
  CHECK(refusal({{"pin", Names{"a", "b"}}, {"max-features", 1.0}}).remedies().size() == 1);
  CHECK(refusal({{"bar", Names{"a", "a2", "b", "b2", "c", "c2"}}}).setting() == "bar");
}

TEST_CASE("without a target, one of each group is kept") {
  const Table table = planted_table(100, 1);
  const ResultPointer result =
      run_analysis(kind(), table, {{"ignore", Names{"y"}}, {"pin", Names{"b2"}}, {"bar", Names{"c"}}});
  CHECK(result->summary()["selected"] == Json::array({"b2", "a", "c2", "noise0"}));
  CHECK_THAT(result->findings(table, {}).headline, mentions("3 groups"));
}

TEST_CASE("the view's size decides what is exported and handed on") {
  const Table table = planted_table();
  const ResultPointer result = run_analysis(kind(), table, on_y);
  const Values view = {{"size", 1.3}};
  CHECK(result->exported("reduced", table, view, {}).names() == Names{"a", "y"});
  const Action boost = action_starting(result->findings(table, view), "Boost");
  CHECK(value_of<Names>(boost.changes, "selected") == Names{"a"});
  CHECK(value_of<std::string>(boost.changes, "selected-for") == "y");
  CHECK(result->findings(table, {{"size", "many"}, {"feature", "absent"}}).headline ==
        result->findings(table, {}).headline);
}

TEST_CASE("a repeated selection sees only its training rows") {
  Simulation simulation(300, 8);
  const Numbers early = simulation.add_normal("early");
  const Numbers late = simulation.add_normal("late");
  simulation.add("y", [&](std::size_t row) { return row < 100 ? early[row] : 10 * late[row]; });
  const Rows rows = all_rows(100);
  const Names candidates = {"early", "late"};
  const Preselection preselection{.selected = {"late"}, .selected_for = "y"};
  CHECK(reselect(preselection, simulation.table(), candidates, {rows}, {}) == Names{"early"});
  CHECK(final_features(preselection, candidates) == Names{"late"});
  CHECK(reselect({}, simulation.table(), candidates, {rows}, {}) == candidates);
}

TEST_CASE("a comparison is the same for any number of threads, and after storing") {
  const Table table = planted_table(150, 3);
  const Values settings = changed(on_y, {{"compare", true}, {"pin", Names{"c"}}});
  const ResultPointer result = run_analysis(kind(), table, settings);
  CHECK(result->summary()["comparison"].size() == 6);
  limit_threads(1);
  const ResultPointer alone = run_analysis(kind(), table, settings);
  limit_threads(0);
  CHECK(Json::to_cbor(alone->stored()) == Json::to_cbor(result->stored()));

  const ResultPointer loaded = kind().load(result->stored(), table);
  CHECK(loaded->summary() == result->summary());
  CHECK(loaded->findings(table, {}).sections.back().figures.size() == 4);

  Json damaged = result->stored();
  damaged["hierarchy"]["parents"].get_binary()[2] = 7;
  CHECK_THROWS_AS(kind().load(damaged, table), Refusal);
}

TEST_CASE("a large table is searched on a sample, and the notes say so") {
  const Json summary = run_analysis(kind(), planted_table(1000, 0), changed(on_y, {{"sample-rows", 200.0}}))->summary();
  CHECK(summary["rows"] == 200);
  CHECK_THAT(summary["notes"].back().get<std::string>(), mentions("200 of the 1,000 rows"));
}

TEST_CASE("thinning keeps the rare class, and its predictions go back to the true shares") {
  evaluate::Target target{.task = evaluate::Task::Binary, .classes = {"no", "yes"}, .values = Numbers(80'100)};
  std::fill_n(target.values.begin(), 100, 1);
  const Rows rows = all_rows(target.values.size());
  const Thinning thinning(target, rows, 1);
  const Rows kept = thinning.thinned(rows);
  CHECK(kept[99] == 99);
  CHECK(static_cast<double>(kept.size()) == Approx(20'100).margin(400));
  Numbers chances = {0.5, 100.0 / 20'100};
  thinning.restore(chances);
  CHECK(chances[0] == Approx(0.2));
  CHECK(chances[1] == Approx(100.0 / 80'100));

  target.task = evaluate::Task::Multiclass;
  target.classes.emplace_back("maybe");
  chances = {0.5, 0.25, 0.25};
  thinning.restore(chances);
  CHECK(chances[0] == Approx(0.8));
  CHECK(chances[2] == Approx(0.1));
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

TEST_CASE("degenerate tables give a finite result or a refusal") {
  CHECK_THAT(refusal_of([] { run_analysis(kind(), planted_table(9, 0), on_y); }).what(), mentions("10 rows"));
  Simulation simulation(12, 9);
  simulation.add("once", [](std::size_t row) { return row == 3; });
  simulation.add("huge", [&](std::size_t /*row*/) { return 1e300 * simulation.noise(); });
  simulation.add("sparse", [](std::size_t row) { return row < 2 ? static_cast<double>(row) : blank; });
  simulation.add("y", [](std::size_t row) { return row == 7; });
  for (const char* task : {"binary", "regression"}) {
    for (const char* judge : {"linear", "boosting"}) {
      const ResultPointer result = run_analysis(kind(), simulation.table(),
                                                changed(on_y, {{"compare", true}, {"task", task}, {"judge", judge}}));
      for (const Json& point : result->summary().value("curve", Json())) CHECK(point["value"].is_number());
      CHECK_THAT(kind().load(result->stored(), {})->findings({}, {}).headline, mentions("baseline") && !mentions("–"));
    }
  }
}

TEST_CASE("a selection can be cancelled") {
  std::stop_source stop;
  const Progress progress({.advanced =
                               [&](double fraction, std::string_view /*stage*/) {
                                 if (fraction > 0.1) stop.request_stop();
                               }},
                          stop.get_token());
  CHECK_THROWS_AS(run_analysis(kind(), planted_table(), on_y, progress), Cancelled);
}

}  // namespace assay::test
