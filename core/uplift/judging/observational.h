#pragma once

#include <vector>

#include "core/base/statistics.h"
#include "core/uplift/input/sample.h"

/// Comparing arms that were not randomised. In each, `sample` holds the training's rows.
namespace assay::uplift {

class Training;

inline constexpr std::size_t overlap_bins = 20;

/// The propensities of an observational comparison.
struct Overlap {
  std::vector<double> treated;  ///< the share of the arm in each twentieth of the range from 0 to 1
  std::vector<double> control;
  double extreme_share = 0;  ///< of rows with hardly a counterpart in the other arm

  ASSAY_FIELDS(treated, control, extreme_share)
};

/// Refuses when most rows have no counterpart in the other arm.
Overlap measure_overlap(const Training& training);

/// Weights each row by the inverse of the chance of its arm, keeping the arms' sizes.
void weight_by_propensity(Sample& sample, const Training& training);

/// Takes from each outcome what the features explain, so that weighted differences are doubly robust.
void adjust_outcomes(Sample& sample, Training& training);

/// Augmented inverse propensity weighting.
Estimate doubly_robust_average(const Sample& sample, Training& training);

}  // namespace assay::uplift
