#pragma once

#include "core/uplift/models/training.h"

namespace assay::uplift {

/// A model of the effect, in the outcome's units. It reads `features`, which may be fewer than those of the training's
/// supporting models.
Scorer fit_method(Method method, Training& training, const learn::Features& features, const Settings& settings);

}  // namespace assay::uplift
