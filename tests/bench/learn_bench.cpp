#include <benchmark/benchmark.h>

#include "tests/core/learn/fixtures.h"

namespace assay::test {
namespace {

struct LearningProblem {
  explicit LearningProblem(const benchmark::State& state)
      : table(uniform_table(state.range(0), 28)),
        rows(all_rows(table.rows())),
        features(features_of(table)),
        target(target_of(table, learn::Loss::Logistic, [](double a, double b, Random& random) {
          return random.chance(sigmoid(std::sin(3 * a) + 2 * a * b));
        })) {}

  Table table;
  Rows rows;
  learn::Features features;
  learn::Target target;
};

const learn::BoostSettings fifty_trees{
    .learners = {learn::Learner::Tree}, .rounds = 50, .stop_early = false, .learning_rate = 0.1, .leaves = 63};

void learn_bins(benchmark::State& state) {
  const LearningProblem problem(state);
  for (auto _ : state) benchmark::DoNotOptimize(features_of(problem.table));
}

void learn_fit(benchmark::State& state, const learn::BoostSettings& settings) {
  const LearningProblem problem(state);
  for (auto _ : state) benchmark::DoNotOptimize(learn::fit(problem.features, problem.target, problem.rows, settings));
}

void learn_predict(benchmark::State& state) {
  const LearningProblem problem(state);
  const learn::Fit fit = learn::fit(problem.features, problem.target, problem.rows, fifty_trees);
  for (auto _ : state) benchmark::DoNotOptimize(learn::predict(fit.ensemble, problem.features, problem.rows));
}

void large_tables(benchmark::internal::Benchmark* job) {
  job->Arg(100'000)->Arg(1'000'000)->UseRealTime()->Unit(benchmark::kMillisecond);
}

}  // namespace

BENCHMARK(learn_bins)->Apply(large_tables);
BENCHMARK_CAPTURE(learn_fit, trees, fifty_trees)->Apply(large_tables);
BENCHMARK_CAPTURE(learn_fit, defaults, learn::BoostSettings{})->Apply(large_tables);
BENCHMARK(learn_predict)->Apply(large_tables);

}  // namespace assay::test
