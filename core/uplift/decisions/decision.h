#pragma once

#include <optional>
#include <vector>

#include "core/uplift/judging/assessment.h"

namespace assay::uplift {

struct Economics {
  double people = 0;
  double value = 1;
  std::optional<double> cost;
  std::optional<double> budget;
};

/// What follows from treating some of the people.
struct Plan {
  double percent = 0;
  double people = 0;
  double spend = 0;
  Estimate extra;
  Estimate profit;
};

/// The gains at every cut-off of the recommended ranking.
class Decision {
 public:
  Decision(const Assessment& assessment, const Economics& economics);

  Plan targeted(double percent) const;
  Plan at_random(double percent) const;

  /// At the best cut-off. A peak that is picked from a noisy curve is partly luck, so this is lower than targeted() by
  /// the luck that the same choice has on resamples, though never lower than random choice.
  Plan best() const;

  /// The most profitable within the budget; without a cost, the furthest ahead of random choice. Unless targeting
  /// helps, it is no one or as many as can be afforded.
  double best_percent() const { return best_percent_; }
  double affordable_percent() const { return affordable_percent_; }

  /// A ranking that cannot be told from chance is credited with what random choice gains.
  bool assumes_random() const { return assumes_random_; }

 private:
  Plan plan(double percent, const Estimate& gain) const;
  double random_height(double percent) const { return curve_.heights.back() * percent / 100; }
  double net_at(std::span<const double> heights, double percent) const;
  double luck_of_the_peak(std::span<const float> resampled_errors) const;
  double peak_of(std::span<const double> heights) const;
  double better_end() const;

  Economics economics_;
  Curve curve_;
  double affordable_percent_ = 100;
  double price_ = 0;  ///< the cost of treating one person, in outcomes
  bool assumes_random_ = false;
  double best_percent_ = 0;
  double luck_ = 0;
};

}  // namespace assay::uplift
