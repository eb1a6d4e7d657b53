#include "core/study/cross_fit.h"

#include "tests/support/catch.h"

namespace assay::test {
namespace {

/// Predicts the sum of its training rows' numbers, times a factor.
struct RowSum {
  RowSum(const Rows& training, double factor) : sum(factor * std::accumulate(training.begin(), training.end(), 0.0)) {}

  std::vector<double> predict(const learn::Features& /*features*/, std::span<const Row> rows,
                              const Progress& /*progress*/) const {
    return std::vector(rows.size(), sum);
  }
  learn::Contributions explain(const learn::Features& /*features*/, std::span<const Row> /*rows*/,
                               const Progress& /*progress*/) const {
    return {.baselines = {sum}};
  }
  double explanation_cost(const learn::Features& /*features*/) const { return 0; }

  double sum;
};

}  // namespace

TEST_CASE("each of a learner's models predicts the rows that it was not given") {
  const learn::Features features(Table({Column::of_numbers("x", {1, 2, 3, 4})}), {"x"}, all_rows(4));
  const std::vector<study::Split> splits{{{0, 1}, {2, 3}}, {{1, 2, 3}, {0}}};
  const study::Learner<RowSum> learner = [&](const Rows& training, std::size_t, const Progress&) {
    return std::vector<study::Fitted<RowSum>>{{study::borrowed(features), {training, 1}},
                                              {study::borrowed(features), {training, 10}}};
  };
  bool ran_beside = false;
  const auto models = study::cross_fit(
      learner, splits,
      {.schedule = {.beside = [&](const Progress&) { ran_beside = true; }}, .probe = {1}, .keeps_models = true}, {});
  CHECK(ran_beside);
  CHECK(study::in_row_order({0, 2, 3}, splits, models[1].tested) == std::vector{60.0, 10.0, 10.0});
  CHECK(models[0].probed == std::vector<std::vector<double>>{{1}, {6}});
  CHECK(models[0].models[1].sum == 6);
}

}  // namespace assay::test
