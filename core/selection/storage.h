#pragma once

#include "core/base/json.h"
#include "core/selection/outcome.h"

namespace assay::selection {

Json encode_outcome(const Outcome& outcome);

/// Refuses an outcome that is not safe to show.
Outcome decode_outcome(const Json& json);

}  // namespace assay::selection
