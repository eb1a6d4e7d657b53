#include "core/uplift/judging/out_of_fold.h"
#include "core/selection/selector.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;

TEST_CASE("intervals widen as far as the folds' models disagree") {
  CHECK(jackknife_inflation(std::vector<std::vector<double>>{{1, 2, 3}, {2, 3, 4}}) == Approx(1));
  CHECK(jackknife_inflation(std::vector<std::vector<double>>{{1, 2, 3}, {3, 2, 1}}) == Approx(std::sqrt(2)));
  CHECK(jackknife_inflation(std::vector<std::vector<double>>{{1, 2, 3}}) == Approx(1));
}

TEST_CASE("a model on selected features reads only those") {
  const ResultPointer result =
      quick_result(Simulation{.rows = 600}.table(), {{"methods", Names{"forest"}}, {"selected", Names{"x"}}});
  CHECK(result->summary()["features"] == Json{"x"});
  CHECK(result->score(Table({Column::of_numbers("x", {0.9})}), {}, {}).columns.column("uplift").numbers()[0] > 1);
}

TEST_CASE("a fold's features are selected without its tested rows") {
  Settings settings = uplift_roles();
  settings.selector =
      selection::make_selector({{"selected", Names{"decoy"}}, {"selected-for", "y"}, {"selected-limit", 1.0}});

  // The decoy decides the outcome in the first fold's tested rows, and nowhere else.
  const Table base = Simulation{.rows = 600}.table();
  const std::vector<study::Split> splits = study::make_splits(all_rows(base.rows()), {.folds = 3});
  Random random(2);
  const Column decoy = column_from("decoy", base.rows(), [&](std::size_t) { return random.normal(); });
  const Table table = base.with(decoy).with(column_from("y", base.rows(), [&](std::size_t row) {
    return base.column("y").numbers()[row] + (contains(splits[0].test, row) ? 20 * decoy.numbers()[row] : 0);
  }));

  Names notes;
  const Folds folds = make_folds(read_experiment(table, settings, notes), settings, splits, {});
  CHECK(folds.features[0] == Names{"x"});
  CHECK(folds.features[1] == Names{"decoy"});
  CHECK(folds.features[2] == Names{"decoy"});
}

TEST_CASE("the curves come from each fold's own selection, and the final model from the one given") {
  // The effect depends on x alone, which is also what a selection finds first.
  const Table table = Simulation{.rows = 600, .seed = 2}.table();
  const Values given = {{"selected", Names{"z"}}};
  const Json repeated =
      quick_result(table, changed(given, {{"selected-for", "y"}, {"selected-limit", 1.0}}))->summary();
  CHECK(repeated["features"] == Json{"z"});
  CHECK(repeated["arms"]["1"]["targeting_helps"] == true);
  CHECK(quick_result(table, given)->summary()["arms"]["1"]["targeting_helps"] == false);
}

}  // namespace assay::test
