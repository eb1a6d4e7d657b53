#include <benchmark/benchmark.h>

#include "core/boosting/boosting.h"
#include "core/evaluate/metrics.h"
#include "core/learn/boost.h"
#include "core/learn/contributions.h"
#include "core/study/study.h"

namespace assay {
namespace {

/// Twenty simulated numbers, and a yes/no `y` that follows a few of them.
Table simulated_outcomes(std::int64_t rows) {
  Random random(1);
  std::vector<Column> columns;
  std::vector<double> numbers(static_cast<std::size_t>(rows));
  for (int i = 0; i < 20; ++i) {
    for (double& number : numbers) number = random.normal();
    columns.push_back(Column::of_numbers(fmt::format("x{}", i), numbers));
  }
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    const auto x = [&](std::size_t i) { return columns[i].numbers()[row]; };
    numbers[row] = random.chance(sigmoid(std::sin(2 * x(0)) + x(1) * x(2) + x(3))) ? 1 : 0;
  }
  columns.push_back(Column::of_numbers("y", numbers));
  return Table(std::move(columns));
}

void reading_and_screening(benchmark::State& state) {
  const Table table = simulated_outcomes(state.range(0));
  while (state.KeepRunning()) {
    Names notes;
    const evaluate::Target target = evaluate::read_target(table, {"y"}, notes);
    benchmark::DoNotOptimize(
        study::make_study(table, {}, {.target = &target}, default_seed, notes).screening.features.size());
  }
}

void measuring_two_classes(benchmark::State& state) {
  Random random(1);
  evaluate::Predictions predictions{.task = evaluate::Task::Binary};
  for (std::int64_t row = 0; row < state.range(0); ++row) {
    predictions.predicted.push_back(random.uniform());
    predictions.actual.push_back(random.chance(predictions.predicted.back()) ? 1 : 0);
  }
  while (state.KeepRunning()) benchmark::DoNotOptimize(evaluate::measure(predictions).size());
}

void explaining_200_trees(benchmark::State& state) {
  const Table table = simulated_outcomes(20'000);
  const Rows rows = all_rows(table.rows());
  Names names = table.names();
  names.pop_back();
  const learn::Features features(table, names, rows);
  const std::span<const double> y = table.column("y").numbers();
  const learn::Fit fit =
      learn::fit(features, {.loss = learn::Loss::Logistic, .values = {y.begin(), y.end()}}, rows,
                 {.learners = {learn::BaseLearner::Tree}, .rounds = 200, .stop_early = false, .leaves = 63});
  const learn::Model model = learn::make_model(features, fit.ensemble, rows);
  const Rows explained = all_rows(static_cast<std::size_t>(state.range(0)));
  while (state.KeepRunning()) benchmark::DoNotOptimize(learn::contributions(model, features, explained).values.size());
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

void dragging_the_threshold(benchmark::State& state) {
  const Table table = simulated_outcomes(state.range(0));
  const ResultPointer result = run_analysis(
      boosting::kind(), table, {{"target", std::string("y")}, {"learners", Names{"tree"}}, {"rounds", 5.0}});
  while (state.KeepRunning()) benchmark::DoNotOptimize(result->findings(table, {{"threshold", 0.4}}).sections.size());
}

BENCHMARK(reading_and_screening)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(measuring_two_classes)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(explaining_200_trees)->Arg(200)->Arg(2'000)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(dragging_the_threshold)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace assay
