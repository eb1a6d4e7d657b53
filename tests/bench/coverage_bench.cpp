// Not timings: the share of simulated tables on which each reported interval holds the final model's true quality.

#include <benchmark/benchmark.h>

#include "core/base/parallel.h"
#include "core/boosting/boosting.h"
#include "core/boosting/judging/decisions.h"
#include "core/evaluate/reporting.h"
#include "tests/support/shapes.h"

namespace assay {
namespace {

using evaluate::Metric;

struct Shape {
  std::string name;
  std::function<Table(std::uint64_t seed)> table;

  /// Rows as the model will meet them. Where they come in several likely forms, the truth is the mean.
  std::function<std::vector<Table>(std::uint64_t seed)> futures;
};

template <class Simulate>
Shape independent_shape(std::string name, std::size_t rows, std::size_t new_rows, Simulate simulate) {
  return {std::move(name), [=](std::uint64_t seed) { return simulate(rows, seed); },
          [=](std::uint64_t seed) { return std::vector{simulate(new_rows, ~seed)}; }};
}

std::vector<Shape> shapes() {
  const auto classes = [](double strength, double intercept) {
    return [=](std::size_t rows, std::uint64_t seed) { return test::yes_or_no_rows(rows, seed, strength, intercept); };
  };
  const auto numbers = [](double noise) {
    return [=](std::size_t rows, std::uint64_t seed) {
      return test::independent_rows(rows, seed, [&](const auto& x, Random& random) {
        return std::tanh(2 * x[0]) + std::tanh(x[1]) * std::tanh(x[2]) + random.normal(0, noise);
      });
    };
  };
  const auto next_quarters = [](std::uint64_t seed) {
    std::vector<Table> futures;
    for (std::uint64_t i = 0; i < 12; ++i) futures.push_back(test::dated_rows(200, 60, 10, 3, ~seed - i, ~seed - i));
    return futures;
  };
  return {independent_shape("yes_or_no", 300, 6000, classes(1, -0.7)),
          independent_shape("noise", 200, 6000, classes(0, -0.7)),
          independent_shape("noisy_number", 150, 4000, numbers(1)),
          independent_shape("smooth_number", 300, 4000, numbers(0.2)),
          independent_shape("twenty_positives", 3000, 60'000, classes(1.3, -6.7)),
          independent_shape("hold_out", 5000, 15'000, classes(1, -0.7)),
          {"copies", [](std::uint64_t seed) { return test::repeated(test::yes_or_no_rows(200, seed), 2); },
           [](std::uint64_t seed) { return std::vector{test::yes_or_no_rows(6000, ~seed)}; }},
          {"units", [](std::uint64_t seed) { return test::panel_rows({.people = 150, .key = "tag"}, seed); },
           [](std::uint64_t seed) { return std::vector{test::panel_rows({.people = 5000, .visits = 1}, ~seed)}; }},
          {"waves", [](std::uint64_t seed) { return test::dated_rows(0, 200, 10, 3, seed, seed); }, next_quarters}};
}

std::map<std::string, double> true_quality(const Result& result, const std::vector<Table>& futures) {
  const bool is_binary = result.summary()["task"] == "binary";
  std::map<std::string, double> truths;
  for (const Table& future : futures) {
    const Table scores = result.score(future, {}, {}).columns;
    const std::span<const double> actual = future.column("y").numbers();
    const std::span<const double> predicted = scores.column("prediction").numbers();
    const auto add = [&](const std::string& key, double value) {
      truths[key] += value / static_cast<double>(futures.size());
    };
    for (const auto& [metric, estimate] :
         evaluate::measure({.task = is_binary ? evaluate::Task::Binary : evaluate::Task::Regression,
                            .actual = {actual.begin(), actual.end()},
                            .predicted = {predicted.begin(), predicted.end()}})) {
      if (metric != Metric::Accuracy && metric != Metric::Brier) add(evaluate::describe(metric).key, estimate.value);
    }
    if (is_binary) add("average_precision", boosting::average_precision(boosting::full_curve(actual, predicted, {})));
  }
  return truths;
}

void boosting_coverage(benchmark::State& state, const Shape& shape) {
  constexpr std::uint64_t first_unused_seed = 1000;  // lower ones served to set the intervals' constants
  const auto tables = static_cast<std::size_t>(state.range(0));
  std::vector<std::map<std::string, bool>> held(tables);
  for ([[maybe_unused]] const auto iteration : state) {
    parallel_for(tables, [&](std::size_t table) {
      const std::uint64_t seed = first_unused_seed + table;
      const ResultPointer result = run_analysis(boosting::kind(), shape.table(seed),
                                                {{"target", std::string("y")}, {"explain", std::string("none")}});
      const Json metrics = result->summary()["metrics"];
      for (const auto& [key, truth] : true_quality(*result, shape.futures(seed))) {
        held[table][key] = metrics[key + "_low"] <= truth && truth <= metrics[key + "_high"];
      }
    });
  }
  for (const auto& verdicts : held) {
    for (const auto& [key, holds] : verdicts) state.counters[key].value += holds / static_cast<double>(tables);
  }
}

[[maybe_unused]] const bool registered = [] {
  for (const Shape& shape : shapes()) {
    benchmark::RegisterBenchmark(("boosting_coverage/" + shape.name).c_str(), boosting_coverage, shape)
        ->ArgName("tables")
        ->Arg(200)
        ->Iterations(1)
        ->Unit(benchmark::kSecond);
  }
  return true;
}();

}  // namespace
}  // namespace assay
