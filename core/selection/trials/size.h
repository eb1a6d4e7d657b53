#pragma once

#include <span>
#include <vector>

#include "core/evaluate/uncertainty.h"

namespace assay::selection {

struct SizeRule {
  std::size_t least = 0;
  double charge = 0;  ///< added to the mean loss for each feature, in finding the best size
  evaluate::Sampling sampling;
};

/// The smallest size whose loss is within one standard error of the best size's, row against row, or within half a
/// percent of it. `losses` has each row's loss at each size from zero.
std::size_t smallest_as_good_as_best(std::span<const std::vector<double>> losses, const SizeRule& rule);

}  // namespace assay::selection
