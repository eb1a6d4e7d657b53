#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "core/selection/run.h"

namespace assay::selection {
namespace {

/// Simulated: features in themes of five, and a class that depends on three themes, two of them only together.
Table simulated_themes(std::size_t rows, std::size_t features) {
  Random random(default_seed);
  std::vector<Column> columns;
  for (std::size_t feature = 0; feature < features; ++feature) {
    std::vector<double> numbers(rows);
    for (std::size_t row = 0; row < rows; ++row)
      numbers[row] = random.normal() + (feature % 5 == 0 ? 0 : columns[feature - feature % 5].numbers()[row]);
    columns.push_back(Column::of_numbers(fmt::format("x{}", feature), std::move(numbers)));
  }
  std::vector<double> classes(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    classes[row] =
        random.chance(sigmoid(columns[0].numbers()[row] + 2 * columns[5].numbers()[row] * columns[10].numbers()[row]));
  }
  columns.push_back(Column::of_numbers("y", std::move(classes)));
  return Table(std::move(columns));
}

void time_selection(benchmark::State& state, const std::string& target) {
  const Table table =
      simulated_themes(static_cast<std::size_t>(state.range(0)), static_cast<std::size_t>(state.range(1)));
  Settings settings;
  settings.target = target;
  for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(run(table, settings));
}

void select_features(benchmark::State& state) { time_selection(state, "y"); }
void group_features(benchmark::State& state) { time_selection(state, ""); }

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

}  // namespace
}  // namespace assay::selection
