#pragma once

#include <span>
#include <vector>

#include "core/evaluate/uncertainty.h"

/// What happens when the rows with the highest scores are flagged. All counts are sums of weights.
namespace assay::boosting {

/// The rows that score at least each of some falling scores. It is thinned to a few thousand points, which keep it
/// exact for every threshold from round_threshold() and every share from round_top_share().
struct DecisionCurve {
  std::vector<double> scores;
  std::vector<double> positives;
  std::vector<double> negatives;

  double flagged(std::size_t point) const { return positives[point] + negatives[point]; }
  double total() const { return flagged(scores.size() - 1); }
};

/// With a point for every distinct score. `actual` is 0 or 1, and there is at least one row.
DecisionCurve full_curve(std::span<const double> actual, std::span<const double> scores,
                         const evaluate::Sampling& sampling = {});
DecisionCurve thinned(const DecisionCurve& full);
double average_precision(const DecisionCurve& full);

/// To three significant digits, between 0.0001 and 1.
double round_threshold(double threshold);

/// To a thousandth, or below 1% to a ten-thousandth.
double round_top_share(double share);

struct Confusion {
  double true_positives = 0;
  double false_positives = 0;
  double false_negatives = 0;
  double true_negatives = 0;

  double flagged() const { return true_positives + false_positives; }
  double positives() const { return true_positives + false_negatives; }
  double negatives() const { return false_positives + true_negatives; }
  double total() const { return positives() + negatives(); }
  Confusion with_all_flagged() const { return {positives(), negatives()}; }
};

/// Flags the rows that score at least `threshold`.
Confusion at_threshold(const DecisionCurve& curve, double threshold);

/// Flags this share of the rows. A run of tied scores that straddles the cut counts in proportion.
Confusion at_top_share(const DecisionCurve& curve, double share);

/// The score of the last row in that share.
double lowest_of_top_share(const DecisionCurve& curve, double share);

}  // namespace assay::boosting
