#pragma once

#include "core/boosting/findings/scene.h"

namespace assay::boosting {

/// Add the choice of a column, and the errors for each of its levels.
void add_error_rates_by_level(Section& section, const Scene& scene, double threshold);
void add_misses_by_level(Section& section, const Scene& scene);

}  // namespace assay::boosting
