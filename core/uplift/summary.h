#pragma once

#include "core/base/json.h"
#include "core/uplift/outcome.h"

namespace assay::uplift {

/// What --json prints.
Json summarise(const Outcome& outcome);

}  // namespace assay::uplift
