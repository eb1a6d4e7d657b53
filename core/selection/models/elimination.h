#pragma once

#include "core/selection/models/context.h"
#include "core/selection/models/search.h"

namespace assay::selection {

/// Takes the least missed feature off the path again and again, and turns that order round, so that the first few at
/// any size work well together. Those that are not missed at all leave the path. The first `pins` stay as they are.
void reorder_by_elimination(Context& context, std::size_t pins, Search& search);

}  // namespace assay::selection
