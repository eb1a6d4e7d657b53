#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>

#include "core/base/parallel.h"
#include "core/selection/models/context.h"
#include "core/selection/run.h"

namespace assay::selection {
namespace {

using LogOdds = double (*)(double, double, double);

double two_only_together(double a, double b, double c) { return a + 2 * b * c; }
double each_alone(double a, double b, double c) { return 1.3 * a - b + 0.6 * c; }

/// Simulated: features in themes of five, and a class that depends on the first three themes.
Table simulated_themes(std::size_t rows, std::size_t features, LogOdds log_odds, std::uint64_t seed = default_seed) {
  Random random(seed);
  std::vector<Column> columns;
  for (std::size_t feature = 0; feature < features; ++feature) {
    std::vector<double> numbers(rows);
    for (std::size_t row = 0; row < rows; ++row)
      numbers[row] = random.normal() + (feature % 5 == 0 ? 0 : columns[feature - feature % 5].numbers()[row]);
    columns.push_back(Column::of_numbers(fmt::format("x{}", feature), std::move(numbers)));
  }
  std::vector<double> classes(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    classes[row] = random.chance(
        sigmoid(log_odds(columns[0].numbers()[row], columns[5].numbers()[row], columns[10].numbers()[row])));
  }
  columns.push_back(Column::of_numbers("y", std::move(classes)));
  return Table(std::move(columns));
}

void time_selection(benchmark::State& state, const std::string& target) {
  const Table table = simulated_themes(static_cast<std::size_t>(state.range(0)),
                                       static_cast<std::size_t>(state.range(1)), two_only_together);
  Settings settings;
  settings.target = target;
  for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(run(table, settings));
}

void select_features(benchmark::State& state) { time_selection(state, "y"); }
void group_features(benchmark::State& state) { time_selection(state, ""); }

/// The metrics on the table's later rows of the model that a selection on its first rows recommends.
evaluate::Metrics metrics_on_new_rows(const Table& table, const Settings& settings, const Outcome& outcome) {
  Names notes;
  const evaluate::Target target = evaluate::read_target(table, settings, notes);
  const auto first_new = static_cast<std::ptrdiff_t>(outcome.searched_rows);
  const study::Split split{.train = all_rows(outcome.searched_rows),
                           .test = {target.rows.begin() + first_new, target.rows.end()}};
  Context context(cut_material({table, outcome.screening.features, &target, {}}, split), outcome.verification->judge,
                  {});
  // Where nothing is recommended, the folds' figures are still those of at least one feature.
  const Features kept = leading(outcome.verification->main().search.path, std::max<std::size_t>(outcome.size(), 1));
  return evaluate::measure({.task = target.task,
                            .actual = {target.values.begin() + first_new, target.values.end()},
                            .predicted = context.trial(kept).predicted});
}

/// Not a timing: the share of simulated tables on which each reported interval holds the truth.
void interval_coverage(benchmark::State& state) {
  constexpr std::size_t tables = 200;
  const auto rows = static_cast<std::size_t>(state.range(0));
  const std::size_t new_rows = std::max<std::size_t>(2000, 10 * rows);
  Settings settings;
  settings.target = "y";
  std::vector<evaluate::Metrics> reported(tables);
  std::vector<evaluate::Metrics> truths(tables);
  for ([[maybe_unused]] const auto iteration : state) {
    parallel_for(tables, [&](std::size_t seed) {
      const Table table = simulated_themes(rows + new_rows, static_cast<std::size_t>(state.range(1)), each_alone, seed);
      const Outcome outcome = run(table.take(all_rows(rows)), settings);
      reported[seed] = outcome.verification->main().metrics;
      truths[seed] = metrics_on_new_rows(table, settings, outcome);
    });
  }
  for (const auto& [name, metric] :
       {std::pair("auc", evaluate::Metric::Auc), {"log_loss", evaluate::Metric::LogLoss}}) {
    double held = 0;
    for (std::size_t seed = 0; seed < tables; ++seed) {
      const Estimate interval = estimate_of(reported[seed], metric);
      const double truth = estimate_of(truths[seed], metric).value;
      held += interval.low <= truth && truth <= interval.high ? 1 : 0;
    }
    state.counters[name] = held / tables;
  }
}

void selection_sizes(benchmark::internal::Benchmark* family) {
  family->ArgNames({"rows", "features"})
      ->Args({2000, 50})
      ->Args({20'000, 50})
      ->Args({2000, 500})
      ->Unit(benchmark::kMillisecond)
      ->UseRealTime();
}

BENCHMARK(select_features)->Apply(selection_sizes);
BENCHMARK(group_features)->Apply(selection_sizes);
BENCHMARK(interval_coverage)
    ->ArgNames({"rows", "features"})
    ->Args({60, 15})
    ->Args({60, 150})
    ->Args({200, 40})
    ->Args({1000, 15})
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace assay::selection
