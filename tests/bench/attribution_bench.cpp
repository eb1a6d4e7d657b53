#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "core/attribution/attribution.h"
#include "core/base/random.h"

namespace assay::bench {
namespace {

using namespace std::string_literals;

/// Low numbers are the commonest, as with real channels.
std::size_t popular_channel(std::size_t channels, Random& random) {
  return static_cast<std::size_t>(std::pow(static_cast<double>(channels + 1), random.uniform())) - 1;
}

/// Simulated journeys of six touches on average, in which every third channel helps.
Table simulated_journeys(std::size_t journeys, std::size_t channels) {
  Random random(default_seed);
  Names paths(journeys);
  std::vector<double> converted;
  for (std::string& path : paths) {
    double score = -3;
    do {
      const std::size_t channel = popular_channel(channels, random);
      path += fmt::format("{}channel {}", path.empty() ? "" : " > ", channel);
      score += channel % 3 == 1 ? 0.3 : 0;
    } while (random.chance(5.0 / 6));
    converted.push_back(random.chance(sigmoid(score)) ? 1 : 0);
  }
  return Table({Column::of_texts("path", paths), Column::of_numbers("converted", std::move(converted))});
}

/// A simulated log in no order, of four touches a user on average.
Table simulated_touches(std::size_t touches) {
  Random random(default_seed);
  std::vector<double> users, times, channels, converted;
  for (std::size_t row = 0; row < touches; ++row) {
    users.push_back(static_cast<double>(random.below(touches / 4)));
    times.push_back(random.uniform(0, 60 * 86'400));
    channels.push_back(static_cast<double>(popular_channel(30, random)));
    converted.push_back(random.chance(0.0125) ? 1 : 0);
  }
  return Table({Column::of_numbers("user", std::move(users)).as_category(), Column::of_times("time", std::move(times)),
                Column::of_numbers("channel", std::move(channels)).as_category(),
                Column::of_numbers("converted", std::move(converted))});
}

void time_attribution(benchmark::State& state, const Table& table, const Values& settings) {
  for (auto _ : state) benchmark::DoNotOptimize(run_analysis(attribution::kind(), table, settings));
}

void attribute_paths(benchmark::State& state, const Values& options) {
  time_attribution(
      state, simulated_journeys(static_cast<std::size_t>(state.range(0)), static_cast<std::size_t>(state.range(1))),
      changed({{"path", "path"s}, {"conversions", "converted"s}}, options));
}

void attribute_log(benchmark::State& state) {
  time_attribution(state, simulated_touches(static_cast<std::size_t>(state.range(0))),
                   {{"user", "user"s},
                    {"time", "time"s},
                    {"channel", "channel"s},
                    {"converted", "converted"s},
                    {"models", Names{"markov"}},
                    {"order", "1"s},
                    {"bootstrap", 0.0}});
}

void attribute_parts(benchmark::State& state) {
  const Table log = simulated_touches(static_cast<std::size_t>(state.range(0)));
  std::vector<double> segments;
  for (const Code user : log.column("user").codes()) segments.push_back(user % 5);
  time_attribution(state, log.with(Column::of_numbers("segment", std::move(segments)).as_category()),
                   {{"user", "user"s},
                    {"time", "time"s},
                    {"channel", "channel"s},
                    {"converted", "converted"s},
                    {"by", "segment"s},
                    {"period", "month"s}});
}

void path_sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"journeys", "channels"})->Args({10'000, 120})->Args({100'000, 12})->Args({100'000, 120});
  benchmark->Unit(benchmark::kMillisecond)->UseRealTime();
}

BENCHMARK_CAPTURE(attribute_paths, order_2_without_intervals, {{"order", "2"s}, {"bootstrap", 0.0}})->Apply(path_sizes);
BENCHMARK_CAPTURE(attribute_paths, defaults, {})->Apply(path_sizes);
BENCHMARK_CAPTURE(attribute_paths, order_5, {{"order", "5"s}})
    ->ArgNames({"journeys", "channels"})
    ->Args({100'000, 30})
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK(attribute_parts)->ArgName("touches")->Arg(10'000'000)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(attribute_log)
    ->ArgName("touches")
    ->Arg(500'000)
    ->Arg(5'000'000)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();

}  // namespace
}  // namespace assay::bench
