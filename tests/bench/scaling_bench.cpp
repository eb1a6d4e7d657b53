#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/catalogue/catalogue.h"

namespace assay {
namespace {

/// Normal features, 85% treated, and a yes/no outcome that depends on four features and the treatment.
Table scaling_experiment(std::size_t rows, std::size_t features) {
  std::vector<std::vector<double>> x(features, std::vector<double>(rows));
  parallel_for(features, [&](std::size_t feature) {
    Random random(default_seed, feature + 1);
    for (double& value : x[feature]) value = random.normal();
  });
  Random random(default_seed);
  std::vector<double> treated(rows);
  std::vector<double> outcome(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    treated[row] = random.chance(0.85) ? 1 : 0;
    const double effect = x[1][row] > 0.5 ? 0.8 : 0.1;
    outcome[row] = random.chance(sigmoid(-2 + x[0][row] + x[2][row] * x[3][row] / 2 + treated[row] * effect)) ? 1 : 0;
  }
  std::vector<Column> columns = {Column::of_numbers("t", std::move(treated)),
                                 Column::of_numbers("y", std::move(outcome))};
  for (std::size_t i = 0; i < features; ++i)
    columns.push_back(Column::of_numbers(fmt::format("x{}", i), std::move(x[i])));
  return Table(std::move(columns));
}

/// Four touches to a user on average, in no order, of which one in eighty converts.
Table scaling_log(std::size_t rows, std::size_t channels) {
  Random random(default_seed);
  std::map<std::string, std::vector<double>> numbers;
  for (std::size_t row = 0; row < rows; ++row) {
    const double channel = std::floor(std::pow(static_cast<double>(channels + 1), random.uniform()));
    numbers["user"].push_back(static_cast<double>(random.below(rows / 4)));
    numbers["time"].push_back(std::floor(random.uniform(1.7e9, 1.71e9)));
    numbers["channel"].push_back(channel);
    numbers["converted"].push_back(random.chance(std::fmod(channel, 2) == 0 ? 0.02 : 0.0075) ? 1 : 0);
  }
  std::vector<Column> columns;
  for (auto& [name, cells] : numbers) columns.push_back(Column::of_numbers(name, std::move(cells)));
  return Table(std::move(columns));
}

/// The peak is the whole process's, so it means most for a benchmark that is run alone.
void scaling(benchmark::State& state, const char* kind, Table (*simulate)(std::size_t, std::size_t),
             const Values& roles) {
  const Table table = simulate(static_cast<std::size_t>(state.range(0)), static_cast<std::size_t>(state.range(1)));
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(run_analysis(analysis_kind(kind), table, roles));
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) / 1024;
}

void rows_and_width(benchmark::internal::Benchmark* sizes) {
  sizes->Args({20'000, 12})->Args({20'000, 120})->Args({200'000, 12})->Args({10'000'000, 12});
  sizes->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime();
}

const Values to_predict = {{"target", "y"}};
const Values to_target = {{"treatment", "t"}, {"control", "0"}, {"outcome", "y"}};
const Values to_credit = {{"user", "user"}, {"time", "time"}, {"channel", "channel"}, {"converted", "converted"}};

BENCHMARK_CAPTURE(scaling, select, "select", scaling_experiment, to_predict)->Apply(rows_and_width);
BENCHMARK_CAPTURE(scaling, boost, "boost", scaling_experiment, to_predict)->Apply(rows_and_width);
BENCHMARK_CAPTURE(scaling, uplift, "uplift", scaling_experiment, to_target)->Apply(rows_and_width);
BENCHMARK_CAPTURE(scaling, attribute, "attribute", scaling_log, to_credit)->Apply(rows_and_width);

}  // namespace
}  // namespace assay
