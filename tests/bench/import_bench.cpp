#include <benchmark/benchmark.h>

#include "core/base/random.h"
#include "core/import/csv_writer.h"
#include "core/import/import.h"
#include "tests/support/scratch.h"

namespace assay {
namespace {

/// Simulated orders: ten amounts, a time, a label with few values, and an id that most rows do not share.
Table simulated_orders(std::size_t rows) {
  Random random(1);
  std::vector<Column> columns;
  std::vector<double> numbers(rows);
  for (int i = 0; i < 10; ++i) {
    for (double& number : numbers) number = std::round(100 * std::exp(random.normal(3))) / 100;
    columns.push_back(Column::of_numbers(fmt::format("amount{}", i), numbers));
  }
  for (double& number : numbers) number = std::floor(random.uniform(1.6e9, 1.7e9));
  columns.push_back(Column::of_times("ordered", numbers));
  Names texts(rows);
  for (std::string& text : texts) text = fmt::format("shop {}", random.below(30));
  columns.push_back(Column::of_texts("shop", texts));
  for (std::string& text : texts) text = fmt::format("c{}", random.below(rows / 4));
  columns.push_back(Column::of_texts("customer", texts));
  return Table(std::move(columns));
}

void reading_csv(benchmark::State& state) {
  const test::Scratch scratch;
  const auto path = scratch.path("orders.csv");
  write_csv(simulated_orders(static_cast<std::size_t>(state.range(0))), path);
  while (state.KeepRunning()) benchmark::DoNotOptimize(import_file(path).table.rows());
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(std::filesystem::file_size(path)));
}

void writing_csv(benchmark::State& state) {
  const test::Scratch scratch;
  const Table table = simulated_orders(static_cast<std::size_t>(state.range(0)));
  while (state.KeepRunning()) write_csv(table, scratch.path("orders.csv"));
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

BENCHMARK(reading_csv)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(writing_csv)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace assay
