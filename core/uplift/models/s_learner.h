#pragma once

#include "core/uplift/models/training.h"

namespace assay::uplift {

/// The treatment is one more input while fitting. The result is a model for each arm, which needs no such column.
Scorer fit_s_learner(const Training& training, const learn::Features& features, const learn::BoostSettings& settings);

}  // namespace assay::uplift
