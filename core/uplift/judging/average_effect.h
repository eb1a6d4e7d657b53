#pragma once

#include "core/uplift/judging/observational.h"

/// A treatment's average effect, under any design. In each, `sample` holds rows of the training.
namespace assay::uplift {

/// With the weights that make the arms alike, where the design needs any.
Sample weighted_by_design(Sample sample, const Training& training);

/// A weighted sample without what the design explains of its outcomes.
Sample levelled_by_design(Sample sample, Training& training);

/// From raw outcomes: the difference of means, within strata if there are any, or doubly robust if not randomised.
Estimate average_effect(const Sample& sample, Training& training, Population population);

/// The same for a randomised design, after taking from each outcome what a cross-fitted model expected of it (CUPED:
/// Deng and others 2013; with a learned covariate, Guo and others 2021).
Estimate adjusted_effect(const Sample& sample, Training& training);

}  // namespace assay::uplift
