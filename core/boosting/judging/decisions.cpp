#include "core/boosting/judging/decisions.h"

#include <algorithm>
#include <numeric>

namespace assay::boosting {
namespace {

/// Ascending. A whole number divided by a power of ten is the very number that typing its digits gives.
const std::vector<double>& round_thresholds() {
  static const std::vector<double> steps = [] {
    std::vector<double> made;
    for (const double divisor : {1e6, 1e5, 1e4, 1e3}) {
      for (int digits = 100; digits < 1000; ++digits) made.push_back(digits / divisor);
    }
    made.push_back(1);
    return made;
  }();
  return steps;
}

const std::vector<double>& round_shares() {
  static const std::vector<double> steps = [] {
    std::vector<double> made;
    for (int digits = 1; digits < 100; ++digits) made.push_back(digits / 1e4);
    for (int digits = 10; digits <= 1000; ++digits) made.push_back(digits / 1e3);
    return made;
  }();
  return steps;
}

double nearest_step(const std::vector<double>& steps, double value) {
  return std::ranges::min(steps, {}, [&](double step) { return std::abs(step - std::clamp(value, 0.0, 1.0)); });
}

std::size_t points_reaching(const DecisionCurve& curve, double threshold) {
  return static_cast<std::size_t>(std::ranges::upper_bound(curve.scores, threshold, std::greater()) -
                                  curve.scores.begin());
}

/// The first point that flags at least `weight`, or the last.
std::size_t point_flagging(const DecisionCurve& curve, double weight) {
  std::size_t low = 0;
  std::size_t high = curve.scores.size() - 1;
  while (low < high) {
    const std::size_t middle = std::midpoint(low, high);
    if (curve.flagged(middle) < weight) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

Confusion flagging(const DecisionCurve& curve, double positives, double negatives) {
  return {positives, negatives, curve.positives.back() - positives, curve.negatives.back() - negatives};
}

Confusion flagging_points(const DecisionCurve& curve, std::size_t points) {
  return points == 0 ? flagging(curve, 0, 0)
                     : flagging(curve, curve.positives[points - 1], curve.negatives[points - 1]);
}

void append_point(DecisionCurve& curve, double score, double positives, double negatives) {
  curve.scores.push_back(score);
  curve.positives.push_back(positives);
  curve.negatives.push_back(negatives);
}

}  // namespace

DecisionCurve full_curve(std::span<const double> actual, std::span<const double> scores,
                         const evaluate::Sampling& sampling) {
  std::vector<std::pair<double, Row>> order(scores.size());
  for (Row row = 0; row < scores.size(); ++row) order[row] = {scores[row], row};
  std::ranges::sort(order, std::greater());
  DecisionCurve curve;
  double positives = 0;
  double negatives = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const auto [score, row] = order[i];
    (actual[row] > 0 ? positives : negatives) += sampling.weight(row);
    if (i + 1 == order.size() || order[i + 1].first != score) append_point(curve, score, positives, negatives);
  }
  return curve;
}

DecisionCurve thinned(const DecisionCurve& full) {
  std::vector<bool> kept(full.scores.size());
  const auto keep_before = [&](std::size_t point) {
    if (point > 0) kept[point - 1] = true;
  };
  keep_before(kept.size());
  for (const double threshold : round_thresholds()) keep_before(points_reaching(full, threshold));
  for (const double share : round_shares()) {
    const std::size_t point = point_flagging(full, share * full.total());
    kept[point] = true;
    keep_before(point);
  }
  DecisionCurve curve;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (kept[i]) append_point(curve, full.scores[i], full.positives[i], full.negatives[i]);
  }
  return curve;
}

double average_precision(const DecisionCurve& full) {
  double sum = 0;
  double found = 0;
  for (std::size_t i = 0; i < full.scores.size(); ++i) {
    sum += (full.positives[i] - found) * full.positives[i] / full.flagged(i);
    found = full.positives[i];
  }
  return found > 0 ? sum / found : blank;
}

double round_threshold(double threshold) { return nearest_step(round_thresholds(), threshold); }

double round_top_share(double share) { return nearest_step(round_shares(), share); }

Confusion at_threshold(const DecisionCurve& curve, double threshold) {
  return flagging_points(curve, points_reaching(curve, threshold));
}

double lowest_of_top_share(const DecisionCurve& curve, double share) {
  return curve.scores[point_flagging(curve, share * curve.total())];
}

Confusion at_top_share(const DecisionCurve& curve, double share) {
  const double wanted = share * curve.total();
  const std::size_t point = point_flagging(curve, wanted);
  const Confusion before = flagging_points(curve, point);
  const double part = (wanted - before.flagged()) / (curve.flagged(point) - before.flagged());
  return flagging(curve, std::lerp(before.true_positives, curve.positives[point], part),
                  std::lerp(before.false_positives, curve.negatives[point], part));
}

}  // namespace assay::boosting
