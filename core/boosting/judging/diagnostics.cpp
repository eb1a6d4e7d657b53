#include "core/boosting/judging/diagnostics.h"

#include <algorithm>
#include <array>

#include "core/base/parallel.h"
#include "core/boosting/judging/distribution.h"

namespace assay::boosting {
namespace {

using evaluate::Predictions;
using evaluate::Task;

/// Unequal weights and rows in groups both leave fewer independent rows than there seem to be. The spread of the loss,
/// with them and without, says how many fewer.
double rows_per_weight(const Predictions& predictions) {
  const auto rows = static_cast<double>(predictions.rows());
  const double weight = predictions.weights.empty() ? 1 : mean(predictions.weights);
  const std::vector<double> losses = evaluate::row_losses(predictions);
  const evaluate::Average actual = evaluate::average(losses, predictions.sampling());
  const double kept = std::pow(evaluate::average(losses).standard_error / actual.standard_error, 2);
  return (std::isfinite(kept) ? std::clamp(kept, 1 / rows, 1.0) : static_cast<double>(actual.units) / rows) / weight;
}

/// Bands of about equal weight, which never part equal scores.
void add_calibration(ClassQuality& quality, const DecisionCurve& full, double rows_per_weight) {
  constexpr double rows_in_a_band = 20;
  const double bands = std::clamp(std::floor(full.total() * rows_per_weight / rows_in_a_band), 2.0, 10.0);
  double weight_before = 0;
  double positives_before = 0;
  double mean_predicted = 0;
  for (std::size_t i = 0; i < full.scores.size(); ++i) {
    mean_predicted += full.scores[i] * (full.flagged(i) - (i == 0 ? 0 : full.flagged(i - 1)));
    const bool filled =
        std::floor(bands * full.flagged(i) / full.total()) > std::floor(bands * weight_before / full.total());
    if (!filled && i + 1 < full.scores.size()) continue;
    const double weight = full.flagged(i) - weight_before;
    quality.mean_predicted.push_back(mean_predicted / weight);
    quality.observed.push_back(
        rate_interval((full.positives[i] - positives_before) * rows_per_weight, weight * rows_per_weight));
    weight_before = full.flagged(i);
    positives_before = full.positives[i];
    mean_predicted = 0;
  }
  std::ranges::reverse(quality.mean_predicted);
  std::ranges::reverse(quality.observed);
}

ClassQuality class_quality(const Evaluation& evaluation, std::size_t output) {
  const Predictions& predictions = evaluation.predictions;
  const double positive = predictions.task == Task::Binary ? 1 : static_cast<double>(output);
  std::vector<double> actual(predictions.rows());
  std::vector<double> scores(predictions.rows());
  for (std::size_t row = 0; row < actual.size(); ++row) {
    actual[row] = predictions.actual[row] == positive ? 1 : 0;
    scores[row] = predictions.of(row)[output];
  }
  const DecisionCurve full = full_curve(actual, scores, predictions.sampling());
  ClassQuality quality{.curve = thinned(full),
                       .auc = predictions.task == Task::Binary
                                  ? evaluate::estimate_of(evaluation.metrics, evaluate::Metric::Auc)
                                  : evaluate::auc(actual, scores, evaluation.sampling()),
                       .average_precision = average_precision(full)};
  add_calibration(quality, full, evaluation.rows_per_weight);
  return quality;
}

std::vector<double> confusion_of(const Predictions& predictions) {
  const std::size_t classes = predictions.width();
  std::vector<double> matrix(classes * classes);
  for (std::size_t row = 0; row < predictions.rows(); ++row) {
    const auto actual = static_cast<std::size_t>(predictions.actual[row]);
    matrix[actual * classes + predictions.predicted_class(row)] += predictions.weight(row);
  }
  return matrix;
}

/// A ratio of two means, with its interval by the delta method. Tied predictions count in proportion.
Estimate top_tenth_share(const Predictions& predictions, const evaluate::Sampling& sampling) {
  const double total = evaluate::average(predictions.actual, sampling).value;
  if (std::ranges::min(predictions.actual) < 0 || !(total > 0)) return {};
  const double cut = Distribution(predictions.predicted, sampling).quantile(0.9);
  std::array<double, 3> weights{};  // above the cut, at it, and in all
  for (std::size_t row = 0; row < predictions.rows(); ++row) {
    if (predictions.predicted[row] >= cut) weights[predictions.predicted[row] == cut] += predictions.weight(row);
    weights[2] += predictions.weight(row);
  }
  const double tied = weights[1] > 0 ? std::clamp((weights[2] / 10 - weights[0]) / weights[1], 0.0, 1.0) : 0;
  std::vector<double> parts(predictions.rows());
  for (std::size_t row = 0; row < parts.size(); ++row) {
    const double predicted = predictions.predicted[row];
    parts[row] = (predicted > cut ? 1 : predicted == cut ? tied : 0) * predictions.actual[row] / total;
  }
  const double share = evaluate::average(parts, sampling).value;
  for (std::size_t row = 0; row < parts.size(); ++row) parts[row] += share * (1 - predictions.actual[row] / total);
  return evaluate::average(parts, sampling).share_interval();
}

Residuals residuals_of(const Predictions& predictions, const evaluate::Sampling& sampling) {
  std::vector<double> misses(predictions.rows());
  std::vector<double> below(misses.size());
  for (std::size_t row = 0; row < misses.size(); ++row) {
    misses[row] = predictions.actual[row] - predictions.predicted[row];
    below[row] = misses[row] <= 0 ? 1 : 0;
  }
  const Distribution distribution(misses, sampling);
  const double first = distribution.quantile(0.005);
  const double last = distribution.quantile(0.995);
  const double bars = last > first ? std::clamp(std::floor(std::sqrt(misses.size())), 5.0, 40.0) : 1;
  Residuals residuals{.shares = distribution.histogram(first, last, static_cast<std::size_t>(bars)),
                      .mean = evaluate::average(misses, sampling).interval(),
                      .share_below = evaluate::average(below, sampling).share_interval(),
                      .low = distribution.quantile(0.05),
                      .high = distribution.quantile(0.95),
                      .top_tenth_share = top_tenth_share(predictions, sampling)};
  for (std::size_t bar = 0; bar < residuals.shares.size(); ++bar) {
    residuals.centres.push_back(first + (last - first) * (static_cast<double>(bar) + 0.5) / bars);
  }
  return residuals;
}

RankingQuality ranking_quality(const Predictions& predictions, double inflation) {
  const evaluate::Sampling lists{.inflation = inflation};
  const auto depth = static_cast<std::size_t>(predictions.ranking_depth);
  const auto ndcg_of = [&](std::span<const double> scores) {
    return evaluate::ndcg_by_depth(predictions.actual, scores, predictions.groups, depth);
  };
  const auto at_place = [&](const std::vector<double>& ndcg, std::size_t place) {
    std::vector<double> by_query;
    for (std::size_t i = place; i < ndcg.size(); i += depth) by_query.push_back(ndcg[i]);
    return by_query;
  };
  std::vector<double> scores(predictions.rows());
  const std::vector<double> random_order = ndcg_of(scores);
  for (std::size_t row = 0; row < scores.size(); ++row) scores[row] = -static_cast<double>(row);
  const std::vector<double> file_order = ndcg_of(scores);
  const std::vector<double> model = ndcg_of(predictions.predicted);

  RankingQuality quality;
  for (std::size_t place = 0; place < depth; ++place) {
    quality.model.push_back(evaluate::average(at_place(model, place), lists).share_interval());
    quality.file_order.push_back(mean(at_place(file_order, place)));
    quality.random_order.push_back(mean(at_place(random_order, place)));
  }
  quality.gain_over_file =
      evaluate::paired_difference(at_place(model, depth - 1), at_place(file_order, depth - 1), lists).interval();
  return quality;
}

}  // namespace

void add_diagnostics(Evaluation& evaluation, const Progress& progress) {
  const Predictions& predictions = evaluation.predictions;
  progress.check();
  if (predictions.task == Task::Regression) {
    evaluation.residuals = residuals_of(predictions, evaluation.sampling());
  } else if (predictions.task == Task::Ranking) {
    evaluation.ranking = ranking_quality(predictions, evaluation.inflation);
  } else {
    evaluation.rows_per_weight = rows_per_weight(predictions) / (evaluation.inflation * evaluation.inflation);
    evaluation.classes.resize(predictions.width());
    parallel_for(predictions.width(), [&](std::size_t output) {
      progress.check();
      evaluation.classes[output] = class_quality(evaluation, output);
    });
    if (predictions.task == Task::Multiclass) evaluation.confusion = confusion_of(predictions);
  }
}

}  // namespace assay::boosting
