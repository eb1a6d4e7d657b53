#pragma once

#include "core/boosting/input/problem.h"

namespace assay::boosting {

/// Splits the rows of a problem that is otherwise complete, and says how in its notes and method.
void plan_splits(Problem& problem);

}  // namespace assay::boosting
