#include "core/boosting/models/ranges.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/boosting/judging/distribution.h"
#include "core/learn/boost.h"
#include "core/learn/sampling.h"

namespace assay::boosting {
namespace {

/// The model of sizes reads the prediction too, under the target's name, which no feature has.
Table with_prediction(const Table& rows, const Outcome& outcome, std::span<const double> predicted) {
  return rows.with(Column::of_numbers(outcome.target, {predicted.begin(), predicted.end()}));
}

/// Returns each row's size from a booster that was blind to it.
std::vector<double> fit_sizes(Ranges& ranges, const Table& table, const learn::Target& sizes, int seed,
                              const Progress& progress) {
  const Rows rows = all_rows(table.rows());
  const learn::Features features(table, table.names(), rows, progress, 64);
  learn::Fit fit = learn::fit(features, sizes, rows,
                              {.learners = {learn::BaseLearner::Tree},
                               .rounds = 100,
                               .patience = 8,
                               .boosters = 3,
                               .learning_rate = 0.15,
                               .leaves = 6,
                               .min_leaf_rows = 30,
                               .keep_held_out = true,
                               .seed = static_cast<std::uint64_t>(seed)},
                              progress);
  learn::apply_link(fit.ensemble, fit.held_out_scores);
  ranges.sizes = learn::make_model(features, std::move(fit.ensemble), rows);
  return std::move(fit.held_out_scores);
}

/// `misses` are in units of their expected sizes.
void calibrate(Ranges& ranges, std::vector<double> misses, std::span<const double> weights) {
  std::ranges::replace_if(misses, [](double miss) { return !std::isfinite(miss); }, 0.0);
  constexpr double coverage = 0.9;
  // A new miss is as likely to fall in each of the n + 1 gaps between these.
  const auto count = static_cast<double>(misses.size());
  const double tail = std::round((1 - coverage) / 2 * (count + 1)) - 0.5;
  const Distribution distribution(misses, {.weights = weights});
  ranges.below = distribution.quantile(tail / count);
  ranges.above = distribution.quantile(1 - tail / count);
}

std::vector<double> expected_sizes(const Outcome& outcome, const Table& rows, std::span<const double> predicted,
                                   const Progress& progress) {
  const Ranges& ranges = *outcome.ranges;
  std::vector<double> sizes(predicted.size(), 1);
  if (ranges.sizes) {
    const learn::Features features(ranges.sizes->encoding, with_prediction(rows, outcome, predicted), progress);
    sizes = ranges.sizes->predict(features, all_rows(predicted.size()), progress);
  }
  return sizes;
}

}  // namespace

std::optional<Ranges> fit_ranges(const Outcome& outcome, const Table& table, int seed, const Progress& progress) {
  constexpr std::size_t fewest_rows = 19;
  constexpr std::size_t fewest_for_sizes = 200;
  constexpr std::size_t most_features = 100;
  const evaluate::Predictions& tested = outcome.evaluation->predictions;
  if (tested.rows() < fewest_rows) return std::nullopt;

  learn::Target sizes{.loss = learn::Loss::Tweedie};
  Rows rows;
  std::vector<double> predicted;
  std::vector<double> misses;
  for (const Row place : learn::spread_sample(all_rows(tested.rows()), 20'000)) {
    rows.push_back(outcome.evaluation->rows[place]);
    predicted.push_back(tested.predicted[place]);
    sizes.values.push_back(std::abs(misses.emplace_back(tested.actual[place] - predicted.back())));
    if (!tested.weights.empty()) sizes.weights.push_back(tested.weights[place]);
    if (!tested.groups.empty()) sizes.groups.push_back(static_cast<std::uint32_t>(tested.groups[place]));
  }
  Ranges ranges;
  const double typical = mean(sizes.values);
  if (rows.size() >= fewest_for_sizes && typical > 1e-12 && typical < 1e15) {
    std::vector<Column> columns;
    for (const std::size_t feature : outcome.features_by_gain()) {
      if (columns.size() < most_features) columns.push_back(table.column(outcome.feature(feature)).take(rows));
    }
    const std::vector<double> expected =
        fit_sizes(ranges, with_prediction(Table(std::move(columns)), outcome, predicted), sizes, seed, progress);
    for (std::size_t i = 0; i < misses.size(); ++i) misses[i] /= expected[i];
  }
  calibrate(ranges, std::move(misses), sizes.weights);
  return ranges;
}

void recalibrate_ranges(Outcome& outcome, const Table& rows, const evaluate::Predictions& unseen) {
  std::vector<double> misses = expected_sizes(outcome, rows, unseen.predicted, {});
  for (std::size_t i = 0; i < misses.size(); ++i) misses[i] = (unseen.actual[i] - unseen.predicted[i]) / misses[i];
  calibrate(*outcome.ranges, std::move(misses), unseen.weights);
}

std::vector<Estimate> with_ranges(const Outcome& outcome, const Table& rows, std::span<const double> predicted,
                                  const Progress& progress) {
  const Ranges& ranges = *outcome.ranges;
  const std::vector<double> sizes = expected_sizes(outcome, rows, predicted, progress);
  const double least = outcome.model.ensemble.never_negative ? 0 : std::numeric_limits<double>::lowest();
  std::vector<Estimate> estimates(predicted.size());
  for (std::size_t row = 0; row < estimates.size(); ++row) {
    // Rows at a cap are predicted about there, and their range must hold it.
    const double low = std::fmin(predicted[row] + ranges.below * sizes[row], outcome.cap ? outcome.cap->value : blank);
    estimates[row] = {predicted[row], std::max(low, least),
                      std::max(predicted[row] + ranges.above * sizes[row], least)};
  }
  return estimates;
}

}  // namespace assay::boosting
