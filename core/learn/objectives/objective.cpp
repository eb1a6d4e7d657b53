#include "core/learn/objectives/objective.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/learn/numeric/dense.h"
#include "core/learn/objectives/lambdamart.h"
#include "core/learn/sampling.h"

namespace assay::learn {
namespace {

constexpr double furthest_target = 1e12;  // in units of the spread
constexpr double widest_spread = 1e302;   // at which scores in the target's units are still finite

/// Adds up `work` over the blocks of a range, in one order whatever the threads.
template <class Work>
double sum_over_blocks(Range range, Work work) {
  constexpr std::size_t block = 32 * batch_rows;
  std::vector<double> sums((range.size() + block - 1) / block);
  parallel_blocks(range.size(), block, [&](std::size_t begin, std::size_t end) {
    sums[begin / block] = work(Range{range.begin + begin, range.begin + end});
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

double sum_of(std::span<const float> values, Range range) {
  static const std::vector<float> ones(batch_rows, 1);
  double sum = 0;
  for (std::size_t first = range.begin; first < range.end; first += batch_rows) {
    sum += dot(&values[first], ones.data(), std::min(batch_rows, range.end - first));
  }
  return sum;
}

template <class Number>
std::span<Number> part_of(std::span<Number> values, Range range) {
  return values.subspan(range.begin, range.size());
}

double weighted_quantile(std::span<const float> values, std::span<const float> weights, double share) {
  Rows order = spread_sample(all_rows(values.size()), 200'000);
  std::ranges::sort(order, {}, [&](Row row) { return values[row]; });
  double left = 0;
  for (const Row row : order) left += share * weights[row];
  for (const Row row : order) {
    left -= weights[row];
    if (left <= 0) return values[row];
  }
  return values[order.back()];
}

bool is_quantile(Loss loss) { return loss == Loss::Absolute || loss == Loss::Quantile; }

}  // namespace

Objective::Objective(const Target& target, const Layout& layout) : shape_{target.loss}, queries_(layout.queries) {
  set_weights(target, layout.rows);
  set_targets(target, layout.rows);
  if (loss() == Loss::Quantile) shape_.quantile = static_cast<float>(target.quantile);
  if (target.huber_delta) {
    shape_.delta = static_cast<float>(std::clamp(*target.huber_delta / units_.scale, 1e-6, furthest_target));
  }
  set_baselines(loss() == Loss::Softmax ? target.classes : 1);
}

void Objective::set_weights(const Target& target, const Rows& rows) {
  weights_.assign(rows.size(), 1);
  if (target.weights.empty()) return;
  std::vector<double> given;
  for (const Row row : rows) given.push_back(target.weights[row]);
  const double mean = mean_and_deviation(given).centre;
  std::ranges::transform(given, weights_.begin(), [&](double weight) { return std::max(weight / mean, 1e-12); });
}

void Objective::set_targets(const Target& target, const Rows& rows) {
  std::vector<double> values(rows.size());
  std::ranges::transform(rows, values.begin(), [&](Row row) { return target.values[row]; });
  if (loss() == Loss::Squared) {
    units_ = mean_and_deviation(values);
  } else if (loss() == Loss::Huber || is_quantile(loss())) {
    units_ = median_and_deviation(values);
  } else if (has_log_link(loss())) {
    const double mean = mean_and_deviation(values).centre;
    units_.scale = mean > 0 ? mean : 1;
  }
  if (units_.scale > widest_spread) {
    refuse("The target's values are too large to fit. Divide them by a constant first.");
  }
  targets_.resize(rows.size());
  std::ranges::transform(values, targets_.begin(), [&](double value) {
    return std::clamp((value - units_.centre) / units_.scale, -furthest_target, furthest_target);
  });
  for (const Range query : queries_) grades_to_gains(part_of<float>(targets_, query));
}

void Objective::set_baselines(std::size_t outputs) {
  const double weight = weight_of({0, weights_.size()});
  const double sum = dot(targets_.data(), weights_.data(), targets_.size());
  baselines_.assign(outputs, 0);
  // Half a row is added to each class, so that an absent one has a finite score.
  if (loss() == Loss::Squared) {
    baselines_[0] = sum / weight;
  } else if (has_log_link(loss())) {
    baselines_[0] = std::log(std::max(sum / weight, 1e-9));
  } else if (loss() == Loss::Logistic) {
    baselines_[0] = std::log((sum + 0.5) / (std::max(weight - sum, 0.0) + 0.5));
  } else if (loss() == Loss::Softmax) {
    for (std::size_t i = 0; i < targets_.size(); ++i) baselines_[static_cast<std::size_t>(targets_[i])] += weights_[i];
    for (double& baseline : baselines_) baseline = std::log((baseline + 0.5) / weight);
  } else if (loss() != Loss::LambdaMart) {
    baselines_[0] = weighted_quantile(targets_, weights_, shape_.quantile);
  }
}

double Objective::weight_of(Range range) const { return sum_of(weights_, range); }

ScoreMatrix Objective::baseline_scores() const {
  ScoreMatrix scores(outputs(), weights_.size());
  for (std::size_t output = 0; output < outputs(); ++output) std::ranges::fill(scores.of(output), baseline(output));
  return scores;
}

Spread Objective::score_units() const { return has_log_link(loss()) ? Spread{std::log(units_.scale), 1} : units_; }

bool Objective::is_logarithmic() const {
  return loss() != Loss::Squared && loss() != Loss::Huber && !is_quantile(loss());
}

float Objective::typical_residual(const ScoreMatrix& scores, Range held_out) const {
  std::vector<float> misses;
  for (std::size_t i = 0; i < targets_.size(); i += 1 + targets_.size() / 1'024) {
    const float miss = std::abs(scores.of(0)[i] - targets_[i]);
    if (miss > 0 && !held_out.contains(i)) misses.push_back(miss);
  }
  if (misses.empty()) return 1;
  std::ranges::sort(misses);
  // Where most rows are zero the median miss vanishes, and their curvature would stall the steps of all the others.
  const std::size_t kept = misses.size() - misses.size() / 200;
  const float mean = std::accumulate(misses.begin(), misses.begin() + static_cast<std::ptrdiff_t>(kept), 0.F) /
                     static_cast<float>(kept);
  return std::max({misses[misses.size() / 2], mean / 2, 1e-3F});
}

std::span<const Range> Objective::queries_from(Range range) const {
  return {std::ranges::lower_bound(queries_, range.begin, {}, &Range::begin),
          std::ranges::lower_bound(queries_, range.end, {}, &Range::begin)};
}

Batch Objective::batch_of(const ScoreMatrix& scores, std::size_t begin, std::size_t end) const {
  return {.targets = &targets_[begin],
          .weights = &weights_[begin],
          .scores = &scores.of(0)[begin],
          .rows = std::min(batch_rows, end - begin),
          .outputs = outputs(),
          .stride = targets_.size()};
}

void Objective::set_range(const LossShape& shape, const ScoreMatrix& scores, Range range, ScoreMatrix& gradients,
                          ScoreMatrix& hessians) const {
  for (const Range query : queries_from(range)) {
    set_lambdas(part_of(scores.of(0), query), part_of<const float>(targets_, query), part_of(gradients.of(0), query),
                part_of(hessians.of(0), query));
    const auto weight = static_cast<float>(weight_of(query) / static_cast<double>(query.size()));
    for (float& gradient : part_of(gradients.of(0), query)) gradient *= weight;
    for (float& hessian : part_of(hessians.of(0), query)) hessian *= weight;
  }
  for (std::size_t first = range.begin; queries_.empty() && first < range.end; first += batch_rows) {
    batch_derivatives(shape, batch_of(scores, first, range.end), &gradients.of(0)[first], &hessians.of(0)[first]);
  }
}

double Objective::set_derivatives(const ScoreMatrix& scores, Range held_out, ScoreMatrix& gradients,
                                  ScoreMatrix& hessians) const {
  LossShape shape = shape_;
  if (is_quantile(loss())) shape.delta = typical_residual(scores, held_out);
  double hessian = 0;
  for (const Range side : {Range{0, held_out.begin}, Range{held_out.end, targets_.size()}}) {
    hessian += sum_over_blocks(side, [&](Range block) {
      set_range(shape, scores, block, gradients, hessians);
      // A block answers for the queries that start in it.
      const std::span<const Range> queries = queries_from(block);
      if (!queries_.empty()) block = queries.empty() ? Range{} : Range{queries.front().begin, queries.back().end};
      double sum = 0;
      for (std::size_t output = 0; output < outputs(); ++output) sum += sum_of(hessians.of(output), block);
      return sum;
    });
  }
  return hessian / static_cast<double>(outputs() * (targets_.size() - held_out.size()));
}

double Objective::loss_of(const ScoreMatrix& scores, Range range) const {
  return sum_over_blocks(range, [&](Range block) {
    double sum = 0;
    for (const Range query : queries_from(block)) {
      sum += weight_of(query) * pair_loss(part_of(scores.of(0), query), part_of<const float>(targets_, query));
    }
    for (std::size_t first = block.begin; queries_.empty() && first < block.end; first += batch_rows) {
      sum += batch_loss(shape_, batch_of(scores, first, block.end));
    }
    return sum;
  });
}

double Objective::readable(double mean_loss) const {
  if (loss() == Loss::Squared) return std::sqrt(2 * mean_loss) * units_.scale;
  if (loss() == Loss::Tweedie) return 2 * mean_loss * std::sqrt(units_.scale);
  if (loss() == Loss::Huber) return mean_loss / shape_.delta * units_.scale;
  return (loss() == Loss::Absolute || loss() == Loss::Poisson ? 2 : 1) * mean_loss * units_.scale;
}

}  // namespace assay::learn
