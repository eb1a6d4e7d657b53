#include <benchmark/benchmark.h>

#include "core/base/random.h"
#include "core/prepare/dataset.h"

namespace assay {
namespace {

/// Ten transactions for each customer, over three years, in no order.
Dataset simulated_ledger(std::size_t rows) {
  Random random(1);
  std::vector<double> customers(rows);
  std::vector<double> times(rows);
  std::vector<double> amounts(rows);
  std::vector<Code> shops(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    customers[row] = static_cast<double>(random.below(rows / 10));
    times[row] = std::round(random.uniform(1.6e9, 1.7e9));
    amounts[row] = random.uniform(1, 100);
    shops[row] = static_cast<Code>(random.below(3));
  }
  return prepare_dataset({.table = Table({Column::of_numbers("customer", customers), Column::of_times("at", times),
                                          Column::of_numbers("amount", amounts),
                                          Column::of_codes("shop", shops, {"north 1", "south 2", "web 3"})})});
}

void preparing_step(benchmark::State& state) {
  const std::vector<Step> steps = {
      {"history", {{"key", "customer"}, {"date", "at"}, {"amounts", Names{"amount"}}}},
      {"widen", {{"keys", Names{"customer"}}, {"names", "shop"}, {"values", Names{"amount"}}}},
      {"lengthen", {{"columns", Names{"customer", "amount"}}}},
      {"sequence", {{"what", "running"}, {"column", "amount"}, {"keys", Names{"customer"}}, {"order", "at"}}},
      {"distinct", {}},
      {"date-parts", {{"column", "at"}}},
      {"split", {{"column", "shop"}}}};
  const Step& step = steps.at(static_cast<std::size_t>(state.range(0)));
  const Dataset ledger = simulated_ledger(static_cast<std::size_t>(state.range(1)));
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(with_step(ledger, step));
  state.SetLabel(step.kind);
}

BENCHMARK(preparing_step)
    ->ArgsProduct({benchmark::CreateDenseRange(0, 6, 1), {1'000'000, 10'000'000}})
    ->Unit(benchmark::kMillisecond)
    ->Iterations(1);

}  // namespace
}  // namespace assay
