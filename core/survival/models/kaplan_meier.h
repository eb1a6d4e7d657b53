#pragma once

#include <span>
#include <vector>

#include "core/survival/input/spells.h"

namespace assay::survival {

/// The share still there over time, allowing for rows that were not watched to their end (Kaplan and Meier 1958).
class KaplanMeier {
 public:
  struct Step {
    double time = 0;
    double staying = 1;
    double greenwood = 0;  ///< the variance of the logarithm of `staying`
    std::size_t at_risk = 0;
    std::size_t events = 0;
  };

  /// Variances are multiplied by `design_effect`, for rows that are not independent.
  explicit KaplanMeier(const Spells& spells, double design_effect = 1);

  /// One for each time at which a row went.
  const std::vector<Step>& steps() const { return steps_; }

  double staying(double time) const { return step_at(time).staying; }
  double staying_just_before(double time) const;

  /// With its 95% interval. Blank past the longest duration, unless all had gone by then.
  Estimate estimate(double time) const;

  /// When half have gone. Whichever of it and its ends has not been reached is blank.
  Estimate median() const;

 private:
  Step step_at(double time) const;

  std::vector<Step> steps_;
  std::size_t rows_;
  double longest_;
  double design_effect_;
};

/// The rows that were watched for at least this long.
std::size_t at_risk(const Spells& spells, double time);

struct LogRank {
  double statistic = 0;
  std::size_t degrees_of_freedom = 0;
  double p = 1;
};

/// Whether groups differ in their hazards (Mantel 1966). `groups` has one below `count` for each spell.
LogRank log_rank(const Spells& spells, std::span<const std::uint8_t> groups, std::size_t count,
                 double design_effect = 1);

/// How much related rows widen a variance, from their martingale residuals. `groups` is by row of the table.
double design_effect_of(const Spells& spells, std::span<const Code> groups);

}  // namespace assay::survival
