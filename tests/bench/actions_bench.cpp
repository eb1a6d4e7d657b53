// From a prediction to a decision: how long it takes, and how often its claims hold on simulated rows.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cmath>

#include "core/boosting/boosting.h"
#include "tests/support/shapes.h"

namespace assay {
namespace {

/// Eight skewed numbers, four categories and a chance or mean, `truth`, that follows several of them.
struct Accounts {
  Table table;
  std::vector<double> truth;
};

/// With `is_number`, `y` has heavy-tailed noise, which grows with its mean if `is_uneven`. Otherwise it is a yes or no.
Accounts simulated_accounts(std::size_t rows, std::uint64_t seed, bool is_number, bool is_uneven = false) {
  Random random(seed);
  test::TableMaker maker;
  Accounts accounts;
  for (std::size_t row = 0; row < rows; ++row) {
    std::array<double, 12> x{};
    for (std::size_t i = 0; i < x.size(); ++i) {
      x[i] = i < 8 ? random.normal() + (i > 0 ? x[i - 1] / 2 : 0) : static_cast<double>(random.below(4));
      i < 8 ? maker.add(fmt::format("x{}", i), std::exp(x[i] / 2))
            : maker.add(fmt::format("x{}", i), fmt::format("kind {}", x[i]));
    }
    const double score =
        x[0] - x[1] * x[2] / 2 + std::sin(2 * x[3]) + (x[8] == 1 ? 1 : 0) + x[4] * (x[9] == 2 ? 0.5 : 0);
    const double truth = accounts.truth.emplace_back(is_number ? score : sigmoid(score - 2.5));
    const double noise = random.normal() * std::exp(random.normal(0, 0.4) + (is_uneven ? score / 3 : 1));
    maker.add("y", is_number ? truth + noise : random.chance(truth) ? 1 : 0);
  }
  accounts.table = maker.table();
  return accounts;
}

ResultPointer fitted_to(const Table& table, const Values& more = {}) {
  return run_analysis(boosting::kind(), table, changed({{"target", std::string("y")}}, more));
}

const Values quick_fit{
    {"learners", Names{"tree", "linear"}}, {"learning-rate", 0.15}, {"explain", std::string("none")}};

void dragging_a_profiler_handle(benchmark::State& state) {
  const Table table = simulated_accounts(20'000, 1, state.range(0) == 1, true).table;
  const ResultPointer result = fitted_to(table);
  result->findings(table, {});
  for (double x = 0.5; state.KeepRunning(); x += 1e-4) {
    benchmark::DoNotOptimize(result->findings(table, {{"if:x0", x}}).sections.size());
  }
}

/// `same_first_reason` is how often the first reason names the feature that the exact method does.
void reasons_for_200000_rows(benchmark::State& state) {
  const ResultPointer result = fitted_to(simulated_accounts(20'000, 1, state.range(0) == 1, true).table);
  const Table rows = simulated_accounts(200'000, 2, state.range(0) == 1, true).table;
  Table scores;
  while (state.KeepRunning()) scores = result->score(rows, {.reasons = true}, {}).columns;
  const Table exact = result->score(rows.take(all_rows(500)), {.reasons = true}, {}).columns;
  const auto feature = [](const Table& table, std::size_t row) {
    return table.column("reason_1").text(row).substr(0, 3);
  };
  for (std::size_t row = 0; row < exact.rows(); ++row) {
    state.counters["same_first_reason"] += feature(exact, row) == feature(scores, row) ? 1.0 / 500 : 0;
  }
}

/// Against what the chosen share of fresh rows would truly gain.
void profit_interval_coverage(benchmark::State& state) {
  const auto rows = static_cast<std::size_t>(state.range(0));
  const Accounts fresh = simulated_accounts(10'000, 0, false);
  const Values money{{"cost", 5.0}, {"gain", 60.0}, {"success-rate", 0.4}};
  for (std::uint64_t seed = 1; state.KeepRunning(); ++seed) {
    const Table table = simulated_accounts(rows, seed, false).table;
    const ResultPointer result = fitted_to(table, quick_fit);
    const Json decision = result->decision_summary(table, money)["decision"];
    const Table decided =
        result->decide(result->score(fresh.table, {}, {}).columns, {{"top", 100 * decision["share"].get<double>()}})
            .columns;
    double profit = 0;
    for (std::size_t row = 0; row < fresh.truth.size(); ++row) {
      if (decided.column("chosen").text(row) == "yes")
        profit += (24 * fresh.truth[row] - 5) * static_cast<double>(rows) / 10'000;
    }
    state.counters["held"] += decision["profit_low"] <= profit && profit <= decision["profit_high"] ? 1 : 0;
  }
  state.counters["held"].flags = benchmark::Counter::kAvgIterations;
}

/// Where the noise is even it swamps the model's own error, so that a weak spot is a false one.
void range_coverage_and_weak_spots(benchmark::State& state) {
  const bool is_uneven = state.range(1) == 1;
  const Table fresh = simulated_accounts(4'000, 0, true, is_uneven).table;
  const std::span<const double> actual = fresh.column("y").numbers();
  for (std::uint64_t seed = 1; state.KeepRunning(); ++seed) {
    const ResultPointer result =
        fitted_to(simulated_accounts(static_cast<std::size_t>(state.range(0)), seed, true, is_uneven).table, quick_fit);
    const Table scores = result->score(fresh, {}, {}).columns;
    for (std::size_t row = 0; row < actual.size(); ++row) {
      const bool holds = scores.column("prediction_low").numbers()[row] <= actual[row] &&
                         actual[row] <= scores.column("prediction_high").numbers()[row];
      state.counters["held"] += holds ? 1.0 / 4'000 : 0;
    }
    state.counters["with_weak_spots"] += result->summary()["weak_spots"].empty() ? 0 : 1;
  }
  for (auto& [name, counter] : state.counters) counter.flags = benchmark::Counter::kAvgIterations;
}

BENCHMARK(dragging_a_profiler_handle)->Arg(0)->Arg(1)->Iterations(50)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(reasons_for_200000_rows)->Arg(0)->Arg(1)->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime();
BENCHMARK(profit_interval_coverage)->Arg(600)->Arg(2'000)->Iterations(100)->Unit(benchmark::kMillisecond);
BENCHMARK(range_coverage_and_weak_spots)
    ->ArgsProduct({{150, 2'000}, {0, 1}})
    ->Iterations(30)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace assay
