#include "tests/core/selection/fixtures.h"
#include "tests/support/shapes.h"

namespace assay::test {

using namespace selection;

namespace {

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
    CHECK_THAT(result->findings({}, {}).headline, mentions("guessing"));
  }
  CHECK(total / 4 < 0.6);
}

TEST_CASE("a steady selection on many rows gets the interval of independent rows") {
  // The squares of normal errors have a deviation of √2 times their mean, so on independent rows the logarithm of the
  // RMSE has a standard error of 1 / √(2n).
  const Json metrics = run_analysis(kind(), planted_table(900, 2), on_y)->summary()["metrics"];
  const double half_width = std::log(metrics["rmse_high"].get<double>() / metrics["rmse"].get<double>());
  CHECK(half_width == Approx(z_95 / std::sqrt(1800)).epsilon(0.12));
}

TEST_CASE("a result stored with narrower intervals says so") {
  Json stored = run_analysis(kind(), planted_table(100, 0), on_y)->stored();
  const auto caveats = [&] { return joined(kind().load(stored, {})->findings({}, {}).caveats, " "); };
  CHECK_THAT(caveats(), !mentions("too narrow"));
  stored["validation"].erase("standard_error_inflation");
  CHECK_THAT(caveats(), mentions("too narrow"));
}

TEST_CASE("a model without features has an AUC of a half") {
  Simulation simulation(43, 12);
  simulation.add_noise_columns(2);
  simulation.add("y", [](std::size_t row) { return row % 4 == 0; });
  CHECK(run_analysis(kind(), simulation.table(), on_y)->summary()["baseline"]["auc"] == 0.5);
}

TEST_CASE("the reported error is that of the planted noise") {
  const Json summary = run_analysis(kind(), planted_table(), on_y)->summary();
  CHECK(summary["metrics"]["rmse"].get<double>() == Approx(0.5).margin(0.06));
  CHECK(summary["baseline"]["rmse"].get<double>() == Approx(2.5).margin(0.25));
  CHECK(summary["groups"] == Json::parse(R"([["a", "a2"], ["b", "b2"], ["c", "c2"]])"));
  CHECK(summary["path"][0]["folds_chosen"] == 5);
  CHECK(summary["path"][0]["stand_ins"] == Json::array({"a2"}));
}

TEST_CASE("two readings whose gap decides the outcome are both kept, or the headline says what is lost") {
  for (const int noise_columns : {2, 40}) {
    Simulation simulation(1200, 3);
    const Numbers inlet = simulation.add_normal("inlet");
    const Numbers outlet =
        simulation.add("outlet", [&](std::size_t row) { return inlet[row] + 0.1 * simulation.noise(); });
    const Numbers load = simulation.add_normal("load");
    simulation.add_noise_columns(noise_columns);
    simulation.add("y",
                   [&](std::size_t row) { return 20 * (outlet[row] - inlet[row]) + load[row] + simulation.noise(); });
    const Outcome found = run(simulation.table(), aimed_at("y"));
    CHECK(initials(kept_names(found)) == "ilo");
    CHECK_FALSE(found.verification->falls_short());

    const Findings by_mrmr =
        run_analysis(kind(), simulation.table(), {{"target", "y"}, {"method", "mrmr"}})->findings({}, {});
    CHECK_THAT(by_mrmr.headline, mentions("clearly worse than all"));
    CHECK(by_mrmr.actions.at(0).changes == Values{{"method", "hierarchy"}});
  }
}

TEST_CASE("the quoted quality is that of as many features as are named") {
  for (const Method method : {Method::Hierarchy, Method::Lasso, Method::Stepwise}) {
    const Outcome outcome = run(planted_table(90, 60), aimed_at("y", method));
    const Selection& main = outcome.verification->main();
    CHECK(outcome.verification->error(main.metrics) == main.curve[main.recommended]);
    for (const Features& choice : main.fold_choices) CHECK(choice.size() <= main.recommended);
  }
}

TEST_CASE("selection is not flattered by copies, units or waves") {
  const auto auc_of = [](const Table& table, const Settings& settings = aimed_at("y")) {
    return estimate_of(run(table, settings).verification->main().metrics, evaluate::Metric::Auc);
  };
  CHECK(auc_of(repeated(yes_or_no_rows(300, 1, 0), 3)).low < 0.5);
  CHECK(auc_of(panel_rows({.visits = 6}, 1)).value < 0.8);
  Settings at_random = aimed_at("y");
  at_random.validation = study::Validation::AtRandom;
  const Table waves = dated_rows(0, 200, 15, 3, 1, 1);
  CHECK(auc_of(waves).high < auc_of(waves, at_random).value);
}

}  // namespace assay::test
