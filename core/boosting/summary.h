#pragma once

#include "core/base/json.h"
#include "core/boosting/outcome.h"

namespace assay::boosting {

Json summarise(const Outcome& outcome);

}  // namespace assay::boosting
