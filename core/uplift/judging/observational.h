#pragma once

#include "core/uplift/outcome.h"
#include "core/uplift/models/training.h"

/// Comparing arms that were not randomised. In each, `sample` holds the training's rows.
namespace assay::uplift {

/// Refuses when most rows have no counterpart in the other arm.
Overlap measure_overlap(const Training& training);

/// Weights each row by the inverse of the chance of its arm, keeping the arms' sizes.
void weight_by_propensity(Sample& sample, const Training& training);

/// Takes from each outcome what the features explain, so that weighted differences are doubly robust.
void adjust_outcomes(Sample& sample, Training& training);

/// Augmented inverse propensity weighting.
Estimate doubly_robust_average(const Sample& sample, Training& training);

}  // namespace assay::uplift
