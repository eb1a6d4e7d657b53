#include <benchmark/benchmark.h>

#include <Eigen/Cholesky>

#include "core/learn/numeric/dense.h"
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
    .learners = {learn::BaseLearner::Tree}, .rounds = 50, .stop_early = false, .learning_rate = 0.1, .leaves = 63};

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

/// The largest system of a kernel learner, by our Cholesky factorisation and by Eigen's.
void learn_cholesky(benchmark::State& state, bool by_eigen) {
  constexpr Eigen::Index size = 990;
  const Eigen::MatrixXd square = Eigen::MatrixXd::NullaryExpr(
      size, size, [](Eigen::Index i, Eigen::Index j) { return static_cast<double>(std::min(i, j) + 1); });
  learn::SymmetricMatrix packed(size);
  for (Eigen::Index i = 0; i < size; ++i)
    std::copy_n(square.col(i).data(), i + 1, packed.row(static_cast<std::size_t>(i)));
  for (auto _ : state) {
    if (by_eigen) {
      benchmark::DoNotOptimize(square.llt().info());
    } else {
      learn::SymmetricMatrix factor = packed;
      learn::factorise(factor);
      benchmark::DoNotOptimize(factor.cells.back());
    }
  }
}

void large_tables(benchmark::internal::Benchmark* job) {
  job->Arg(100'000)->Arg(1'000'000)->UseRealTime()->Unit(benchmark::kMillisecond);
}

}  // namespace

BENCHMARK(learn_bins)->Apply(large_tables);
BENCHMARK_CAPTURE(learn_fit, trees, fifty_trees)->Apply(large_tables);
BENCHMARK_CAPTURE(learn_fit, defaults, learn::BoostSettings{})->Apply(large_tables);
BENCHMARK_CAPTURE(learn_cholesky, ours, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(learn_cholesky, eigen, true)->Unit(benchmark::kMillisecond);
BENCHMARK(learn_predict)->Apply(large_tables);

}  // namespace assay::test
