#include <benchmark/benchmark.h>

#include "core/base/random.h"
#include "core/explore/ordering.h"
#include "core/explore/profile.h"
#include "core/prepare/dataset.h"

namespace assay::bench {
namespace {

/// Simulated orders: a customer for every five rows, and 19 amounts in cents.
Table simulated_orders(const benchmark::State& state) {
  Random random(default_seed);
  std::vector<double> cells(static_cast<std::size_t>(state.range()));
  for (double& cell : cells) cell = static_cast<double>(random.below(cells.size() / 5));
  std::vector columns{Column::of_numbers("customer", cells)};
  for (double& cell : cells) cell = std::round(100 * std::exp(random.normal(3, 1))) / 100;
  for (int i = 1; i < 20; ++i) columns.push_back(Column::of_numbers(fmt::format("amount{}", i), cells));
  return Table(std::move(columns));
}

void profiling(benchmark::State& state) {
  const Table table = simulated_orders(state);
  for ([[maybe_unused]] auto run : state) benchmark::DoNotOptimize(profile_table(table));
}

void grid_sorting(benchmark::State& state) {
  const Column column = simulated_orders(state).column("amount1");
  for ([[maybe_unused]] auto run : state) {
    benchmark::DoNotOptimize(sorted_rows(column, all_rows(column.size()), Direction::Ascending));
  }
}

void preparing(benchmark::State& state, const Step& step) {
  const Source source{.table = simulated_orders(state)};
  for ([[maybe_unused]] auto run : state) benchmark::DoNotOptimize(prepare_dataset(source, {step}));
}

void order_counts(benchmark::internal::Benchmark* sizes) {
  sizes->Arg(200'000)->Arg(2'000'000)->Unit(benchmark::kMillisecond)->UseRealTime();
}

BENCHMARK(profiling)->Apply(order_counts);
BENCHMARK(grid_sorting)->Apply(order_counts);
BENCHMARK_CAPTURE(preparing, derive, derive_step("share", "amount1 / (amount2 + 1)"))->Apply(order_counts);
BENCHMARK_CAPTURE(preparing, summarise, Step{"summarise", {{"keys", Names{"customer"}}, {"sum", Names{"amount1"}}}})
    ->Apply(order_counts);

}  // namespace
}  // namespace assay::bench
