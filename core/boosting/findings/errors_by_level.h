#pragma once

#include "core/boosting/findings/view_model.h"

namespace assay::boosting {

/// Add the choice of a column, and the errors for each of its levels.
void add_error_rates_by_level(Section& section, const ViewModel& view_model, double threshold);
void add_misses_by_level(Section& section, const ViewModel& view_model);

}  // namespace assay::boosting
