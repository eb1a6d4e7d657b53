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

}  // namespace assay::uplift
