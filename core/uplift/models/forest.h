#pragma once

#include "core/uplift/models/training.h"

namespace assay::uplift {

/// The mean of honest trees, each grown on its own random halves of the rows.
Scorer fit_forest(Training& training, const learn::Features& features, const Settings& settings);

}  // namespace assay::uplift
