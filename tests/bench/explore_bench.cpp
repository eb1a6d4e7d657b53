#include <benchmark/benchmark.h>

#include "core/analysis/brushing.h"
#include "core/base/random.h"
#include "core/explore/chart/chart.h"
#include "core/explore/overview/overview.h"
#include "core/explore/pivot/pivot.h"

namespace assay::bench {
namespace {

/// Ten million simulated sales over five years, to a million customers.
const Table& simulated_sales() {
  static const Table table = [] {
    constexpr std::size_t rows = 10'000'000;
    Random random(default_seed);
    const auto numbers = [&](const auto& draw) {
      std::vector<double> cells(rows);
      for (double& cell : cells) cell = draw();
      return cells;
    };
    const auto category = [&](const std::string& name, std::size_t count) {
      Names levels;
      while (levels.size() < count)
        levels.push_back(name + " " + std::string(1 + levels.size() / 26, static_cast<char>('a' + levels.size() % 26)));
      std::vector<Code> codes(rows);
      for (Code& code : codes) code = static_cast<Code>(random.below(count));
      return Column::of_codes(name, std::move(codes), std::move(levels));
    };
    return Table(
        {Column::of_numbers("customer id", numbers([&] { return static_cast<double>(random.below(rows / 10)); })),
         Column::of_times("sold", numbers([&] { return std::floor(random.uniform(1.6e9, 1.757e9)); })),
         Column::of_numbers("amount", numbers([&] { return std::round(100 * std::exp(random.normal(3, 1))) / 100; })),
         Column::of_numbers("weight", numbers([&] { return random.normal(50, 10); })), category("country", 40),
         category("genre", 25), category("channel", 3)});
  }();
  return table;
}

/// From the settings to what the window draws.
void exploring(benchmark::State& state, const AnalysisKind* kind, const Values& settings) {
  const Table& table = simulated_sales();
  for ([[maybe_unused]] auto run : state)
    benchmark::DoNotOptimize(run_analysis(*kind, table, settings)->findings(table, {}));
}

void exploring_overview(benchmark::State& state) {
  const Table& table = simulated_sales();
  for ([[maybe_unused]] auto run : state) benchmark::DoNotOptimize(explore::overview_findings(table, {}));
}

/// From a brush to the lit share of each mark. The window builds the index when the pointer enters the plot.
void brushing(benchmark::State& state, const Values& settings, const Brush& brush) {
  const Table& table = simulated_sales();
  const ResultPointer chart = run_analysis(explore::chart_kind(), table, settings);
  const Figure figure = chart->findings(table, {}).sections.front().figures.front();
  const MarkIndex index(figure, chart->places(figure.id, table, {}));
  for ([[maybe_unused]] auto run : state) {
    RowMask mask(table.rows());
    index.select(brush, mask);
    state.counters["rows"] = static_cast<double>(std::ranges::count(mask, 1));
    benchmark::DoNotOptimize(index.shares(mask));
  }
}

void in_milliseconds(benchmark::internal::Benchmark* timing) { timing->Unit(benchmark::kMillisecond)->UseRealTime(); }

const AnalysisKind* const a_chart = &explore::chart_kind();
const AnalysisKind* const a_pivot = &explore::pivot_kind();

Values genre_against_country(const Values& more) {
  return changed({{"rows", Names{"genre"}}, {"columns", Names{"country"}}}, more);
}

BENCHMARK_CAPTURE(exploring, histogram, a_chart, Values{{"x", "amount"}})->Apply(in_milliseconds);
BENCHMARK_CAPTURE(exploring, sum_by_month_and_country, a_chart,
                  Values{{"x", "sold"}, {"y", "amount"}, {"colour", "country"}})
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(exploring, boxes, a_chart,
                  Values{{"x", "genre"}, {"y", "weight"}, {"colour", "channel"}, {"chart", "box"}})
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(exploring, scatter, a_chart, Values{{"x", "weight"}, {"y", "amount"}, {"colour", "channel"}})
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(exploring, customers_by_month, a_chart, Values{{"x", "sold"}, {"y", "customer id"}})
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(exploring, top_customers, a_chart, Values{{"x", "customer id"}, {"y", "amount"}})
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(exploring, pivot_of_counts, a_pivot, genre_against_country({}))->Apply(in_milliseconds);
BENCHMARK_CAPTURE(exploring, pivot_of_medians, a_pivot,
                  genre_against_country({{"values", Names{"amount"}}, {"statistic", "median"}}))
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(brushing, bars, Values{{"x", "genre"}}, Brush{.marks = {{0}, {1}}})->Apply(in_milliseconds);
BENCHMARK_CAPTURE(brushing, scatter, Values{{"x", "weight"}, {"y", "amount"}},
                  Brush{.region = PlotRegion{40, 50, 0, 30}})
    ->Apply(in_milliseconds);
BENCHMARK(exploring_overview)->Apply(in_milliseconds);

}  // namespace
}  // namespace assay::bench
