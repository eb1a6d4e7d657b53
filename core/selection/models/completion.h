#pragma once

#include "core/selection/models/context.h"
#include "core/selection/models/search.h"

namespace assay::selection {

/// A search that adds one feature at a time, and no near copy, misses two prices whose gap decides the outcome. Where
/// the path is clearly worse than all the allowed features, this adds what closes the gap, as far as the limit allows.
void complete_path(Context& context, const Rules& rules, Features& path);

}  // namespace assay::selection
