#pragma once

#include "core/base/json.h"
#include "core/selection/outcome.h"

namespace assay::selection {

Json summarise(const Outcome& outcome);

}  // namespace assay::selection
