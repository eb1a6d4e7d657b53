#pragma once

#include <cstdint>
#include <span>

#include "core/base/statistics.h"
#include "core/uplift/input/sample.h"

namespace assay::uplift {

struct GroupEffect {
  Estimate effect;  ///< blank where an arm is empty
  std::uint32_t treated = 0;
  std::uint32_t control = 0;
  double treated_mean = blank;
  double control_mean = blank;
};

/// The difference of the arms' weighted means, with Newcombe's interval for rates and otherwise Welch's, in which a
/// cluster counts as one observation, and large ones are allowed for (Bell and McCaffrey 2002).
GroupEffect effect_among(const Sample& sample, std::span<const std::uint32_t> places);

GroupEffect effect_in(const Sample& sample);

/// The treated mean over the control's, less one, with Fieller's (1954) interval from the same margins, each times
/// `widening`. Blank unless the control's mean is positive, and without an interval where that could be zero.
Estimate lift_in(const Sample& sample, double widening);

inline double margin_of(const Estimate& estimate) { return (estimate.high - estimate.low) / 2; }
inline bool excludes_zero(const Estimate& estimate) { return estimate.low > 0 || estimate.high < 0; }

inline Estimate widened(const Estimate& estimate, double factor) {
  const auto [value, low, high] = estimate;
  return {value, value + factor * (low - value), value + factor * (high - value)};
}

}  // namespace assay::uplift
