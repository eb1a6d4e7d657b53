#pragma once

#include "core/uplift/models/training.h"

namespace assay::uplift {

/// A model of the effect, in the outcome's units. It reads `features`, which may be fewer than those of the training's
/// supporting models.
Scorer fit_method(Method method, Training& training, const learn::Features& features, const Settings& settings);

/// The fewest rows on which a tree may estimate an effect. It grows with the rows, and as the arms become unequal.
int smallest_leaf(const Training& training);

/// The two that are more than a few lines of fit_method().
Scorer fit_s_learner(const Training& training, const learn::Features& features, const learn::BoostSettings& settings);
Scorer fit_forest(Training& training, const learn::Features& features, const Settings& settings);

}  // namespace assay::uplift
