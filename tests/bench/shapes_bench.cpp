#include <benchmark/benchmark.h>

#include <algorithm>

#include "core/catalogue/catalogue.h"
#include "tests/bench/scaling_tables.h"

/// Shapes of table on which time has grown faster than the job: many classes, levels or columns.
namespace assay {
namespace {

/// The class `y` is drawn from a softmax of straight lines in eight of twelve features.
Table hundred_classes(std::size_t rows) {
  constexpr std::size_t useful = 8;
  const Table features = scaling_experiment(rows, 12);
  std::vector<Column> columns(features.columns().begin() + 2, features.columns().end());
  Random random(default_seed);
  std::vector<double> scores(100);
  std::vector<double> slopes(scores.size() * useful);
  for (double& slope : slopes) slope = random.normal();
  Names classes;
  for (std::size_t row = 0; row < rows; ++row) {
    for (double& score : scores) score = -std::log(-std::log(random.uniform()));
    for (std::size_t i = 0; i < slopes.size(); ++i)
      scores[i / useful] += slopes[i] * columns[i % useful].numbers()[row];
    classes.push_back(fmt::format("class {}", std::ranges::max_element(scores) - scores.begin()));
  }
  columns.push_back(Column::of_texts("y", classes));
  return Table(std::move(columns));
}

/// Three categories of 2,000 levels beside five numbers. Two of the categories move `y`.
Table many_levels(std::size_t rows) {
  const Table features = scaling_experiment(rows, 5);
  std::vector<Column> columns(features.columns().begin() + 2, features.columns().end());
  std::vector<double> odds(columns[0].numbers().begin(), columns[0].numbers().end());
  Random random(default_seed);
  for (std::size_t category = 0; category < 3; ++category) {
    Names levels;
    for (double& log_odds : odds) {
      const std::size_t level = random.below(2'000);
      levels.push_back(fmt::format("level {}", level));
      if (category < 2) log_odds += Random(category, level).normal(0, 0.7);
    }
    columns.push_back(Column::of_texts(fmt::format("category{}", category), levels));
  }
  for (double& outcome : odds) outcome = random.chance(sigmoid(outcome)) ? 1 : 0;
  columns.push_back(Column::of_numbers("y", std::move(odds)));
  return Table(std::move(columns));
}

void running_shape(benchmark::State& state, const char* kind, const Table& table, const Values& settings) {
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(run_analysis(analysis_kind(kind), table, settings));
}

void scoring_shape(benchmark::State& state, const Table& table, std::size_t rows, bool contributions) {
  const ResultPointer result =
      run_analysis(analysis_kind("boost"), table, {{"target", "y"}, {"validation", "none"}, {"explain", "none"}});
  const Table scored = table.take(all_rows(rows));
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(result->score(scored, {.contributions = contributions}, {}));
}

void once_by_cpu_time(benchmark::internal::Benchmark* job) {
  job->Iterations(1)->Unit(benchmark::kSecond)->MeasureProcessCPUTime();
}

const Values ten_trials = {{"target", "y"}, {"tune", 10.0}};

BENCHMARK_CAPTURE(running_shape, select_100_classes, "select", hundred_classes(2'000), to_predict)
    ->Apply(once_by_cpu_time);
BENCHMARK_CAPTURE(running_shape, boost_100_classes, "boost", hundred_classes(200'000), to_predict)
    ->Apply(once_by_cpu_time);
BENCHMARK_CAPTURE(running_shape, uplift_2000_columns, "uplift", scaling_experiment(2'000, 2'000), to_target)
    ->Apply(once_by_cpu_time);
BENCHMARK_CAPTURE(running_shape, select_2000_levels, "select", many_levels(20'000), to_predict)
    ->Apply(once_by_cpu_time);
BENCHMARK_CAPTURE(running_shape, select_20000_columns, "select", scaling_experiment(500, 20'000), to_predict)
    ->Apply(once_by_cpu_time);
BENCHMARK_CAPTURE(running_shape, ten_tuning_trials, "boost", scaling_experiment(20'000, 12), ten_trials)
    ->Apply(once_by_cpu_time);
BENCHMARK_CAPTURE(scoring_shape, 20000_columns, scaling_experiment(100, 20'000), 10, false)->Apply(once_by_cpu_time);
BENCHMARK_CAPTURE(scoring_shape, contributions_100_classes, hundred_classes(20'000), 2'000, true)
    ->Apply(once_by_cpu_time);

}  // namespace
}  // namespace assay
