#include "core/evaluate/metrics.h"

#include <algorithm>
#include <cmath>

namespace assay::evaluate {
namespace {

template <class Function>
std::vector<double> by_row(const Predictions& predictions, Function function) {
  std::vector<double> values(predictions.rows());
  for (std::size_t row = 0; row < values.size(); ++row) values[row] = function(row);
  return values;
}

double chance_of_actual(const Predictions& predictions, std::size_t row) {
  if (predictions.task == Task::Multiclass)
    return predictions.of(row)[static_cast<std::size_t>(predictions.actual[row])];
  return predictions.actual[row] > 0 ? predictions.predicted[row] : 1 - predictions.predicted[row];
}

std::vector<double> hits(const Predictions& predictions) {
  return by_row(predictions, [&](std::size_t row) {
    return static_cast<double>(predictions.predicted_class(row)) == predictions.actual[row] ? 1 : 0;
  });
}

/// The mean over the classes that occur of the share of each that is recognised.
Estimate balanced_accuracy(const Predictions& predictions, const Sampling& sampling) {
  const std::vector<double> hit = hits(predictions);
  const auto class_of = [&](std::size_t row) { return static_cast<std::size_t>(predictions.actual[row]); };
  std::vector<double> totals(predictions.width());
  std::vector<double> found(totals.size());
  double weight = 0;
  for (std::size_t row = 0; row < hit.size(); ++row) {
    totals[class_of(row)] += predictions.weight(row);
    found[class_of(row)] += predictions.weight(row) * hit[row];
    weight += predictions.weight(row);
  }
  std::vector<double> recalls;
  for (std::size_t i = 0; i < totals.size(); ++i) {
    if (totals[i] > 0) recalls.push_back(found[i] / totals[i]);
  }
  const double share = weight / static_cast<double>(recalls.size());
  const std::vector<double> influences = by_row(predictions, [&](std::size_t row) {
    const double total = totals[class_of(row)];
    return (hit[row] - found[class_of(row)] / total) * share / total;
  });
  Average result = average(influences, sampling);
  result.value = mean(recalls);
  return result.share_interval();
}

/// By the delta method, on the logarithm of the share of variance left unexplained.
Estimate r_squared(const Predictions& predictions, const std::vector<double>& squared_errors,
                   const Sampling& sampling) {
  const double centre = average(predictions.actual, sampling).value;
  const std::vector<double> deviations =
      by_row(predictions, [&](std::size_t row) { return std::pow(predictions.actual[row] - centre, 2); });
  const double spread = average(deviations, sampling).value;
  if (!(spread > 0)) return {};
  const double unexplained = average(squared_errors, sampling).value / spread;
  const std::vector<double> influences = by_row(predictions, [&](std::size_t row) {
    return unexplained + (squared_errors[row] - unexplained * deviations[row]) / spread;
  });
  const Estimate left = average(influences, sampling).positive_interval();
  return {1 - left.value, 1 - left.high, 1 - left.low};
}

Metrics measure_numbers(const Predictions& predictions, const std::vector<double>& squared_errors,
                        const Sampling& sampling) {
  const std::vector<double> errors =
      by_row(predictions, [&](std::size_t row) { return std::sqrt(squared_errors[row]); });
  return {{Metric::Rmse, error_from_losses(predictions.task, squared_errors, sampling)},
          {Metric::Mae, average(errors, sampling).positive_interval()},
          {Metric::RSquared, r_squared(predictions, squared_errors, sampling)}};
}

Metrics measure_classes(const Predictions& predictions, const std::vector<double>& losses, const Sampling& sampling) {
  const Measurement log_loss{Metric::LogLoss, error_from_losses(predictions.task, losses, sampling)};
  const Measurement accuracy{Metric::Accuracy, average(hits(predictions), sampling).share_interval()};
  if (predictions.task == Task::Multiclass) {
    return {accuracy, log_loss, {Metric::BalancedAccuracy, balanced_accuracy(predictions, sampling)}};
  }
  const std::vector<double> squared_errors =
      by_row(predictions, [&](std::size_t row) { return std::pow(1 - chance_of_actual(predictions, row), 2); });
  return {{Metric::Auc, auc(predictions.actual, predictions.predicted, sampling)},
          log_loss,
          accuracy,
          {Metric::Brier, average(squared_errors, sampling).positive_interval()}};
}

std::vector<double> query_losses(const Predictions& predictions) {
  const auto depth = static_cast<std::size_t>(predictions.ranking_depth);
  const std::vector<double> ndcg = ndcg_by_depth(predictions.actual, predictions.predicted, predictions.groups, depth);
  std::vector<double> losses;
  for (std::size_t last = depth - 1; last < ndcg.size(); last += depth) losses.push_back(1 - ndcg[last]);
  return losses;
}

}  // namespace

std::size_t Predictions::predicted_class(std::size_t row) const {
  if (task == Task::Binary) return predicted[row] >= 0.5 ? 1 : 0;
  const std::span<const double> chances = of(row);
  return static_cast<std::size_t>(std::ranges::max_element(chances) - chances.begin());
}

Metrics measure(const Predictions& predictions, double inflation) {
  Sampling sampling = loss_sampling(predictions);
  sampling.inflation = inflation;
  std::vector<double> losses = row_losses(predictions);
  if (has_classes(predictions.task)) return measure_classes(predictions, losses, sampling);
  if (predictions.task == Task::Regression) return measure_numbers(predictions, losses, sampling);
  for (double& loss : losses) loss = 1 - loss;
  return {{Metric::Ndcg, average(losses, sampling).share_interval()}};
}

Estimate estimate_of(const Metrics& metrics, Metric metric) {
  const auto found = std::ranges::find(metrics, metric, &Measurement::metric);
  return found == metrics.end() ? Estimate() : found->estimate;
}

Metric loss_metric(Task task) {
  if (has_classes(task)) return Metric::LogLoss;
  return task == Task::Regression ? Metric::Rmse : Metric::Ndcg;
}

std::vector<double> row_losses(const Predictions& predictions) {
  if (predictions.task == Task::Ranking) return query_losses(predictions);
  constexpr double least_chance = 1e-15;
  return by_row(predictions, [&](std::size_t row) {
    return has_classes(predictions.task) ? -std::log(std::max(chance_of_actual(predictions, row), least_chance))
                                         : std::pow(predictions.predicted[row] - predictions.actual[row], 2);
  });
}

Estimate error_from_losses(Task task, std::span<const double> losses, const Sampling& sampling) {
  const Estimate loss = average(losses, sampling).positive_interval();
  return has_classes(task) ? loss : Estimate{std::sqrt(loss.value), std::sqrt(loss.low), std::sqrt(loss.high)};
}

Sampling loss_sampling(const Predictions& predictions) {
  return predictions.task == Task::Ranking ? Sampling() : predictions.sampling();
}

std::vector<double> no_skill_prediction(const Target& target, std::span<const Row> training,
                                        std::span<const double> weights) {
  const bool classes = has_classes(target.task);
  std::vector<double> sums(classes ? target.classes.size() : 1);
  double total = 0;
  for (const Row row : training) {
    const double weight = weights.empty() ? 1 : weights[row];
    sums[classes ? static_cast<std::size_t>(target.values[row]) : 0] += classes ? weight : weight * target.values[row];
    total += weight;
  }
  if (classes) {
    // A class that training never saw counts as half a row, or one test row of it would outweigh all the others.
    const double half_row = total > 0 ? total / static_cast<double>(2 * training.size()) : 1;
    total += half_row * static_cast<double>(std::ranges::count(sums, 0.0));
    std::ranges::replace(sums, 0.0, half_row);
  }
  for (double& sum : sums) sum = total > 0 ? sum / total : 0;
  if (target.task == Task::Binary) return {sums[1]};
  return sums;
}

}  // namespace assay::evaluate
