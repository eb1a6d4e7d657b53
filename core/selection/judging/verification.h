#pragma once

#include <functional>

#include "core/selection/input/problem.h"
#include "core/selection/models/attempt.h"
#include "core/selection/outcome.h"

namespace assay::selection {

/// Is shown the main selection on all the rows, while their context is at hand and the folds may still be running.
using Describer = std::function<void(Context& context, const Attempt& main)>;

/// Makes each selection that the problem asks for on all its rows, repeats it inside each fold, and measures it on the
/// rows that the folds never saw. The problem has a target.
Verification select_and_verify(const Problem& problem, const Describer& describe, const Progress& progress);

}  // namespace assay::selection
