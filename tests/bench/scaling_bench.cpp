#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include "core/catalogue/catalogue.h"
#include "tests/bench/scaling_tables.h"

namespace assay {
namespace {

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

BENCHMARK_CAPTURE(scaling, select, "select", scaling_experiment, to_predict)->Apply(rows_and_width);
BENCHMARK_CAPTURE(scaling, boost, "boost", scaling_experiment, to_predict)->Apply(rows_and_width);
BENCHMARK_CAPTURE(scaling, uplift, "uplift", scaling_experiment, to_target)->Apply(rows_and_width);
BENCHMARK_CAPTURE(scaling, attribute, "attribute", scaling_log, to_credit)->Apply(rows_and_width);

}  // namespace
}  // namespace assay
