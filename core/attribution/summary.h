#pragma once

#include "core/attribution/outcome.h"
#include "core/attribution/view.h"
#include "core/base/json.h"

namespace assay::attribution {

/// What --json prints.
Json summarise(const Outcome& outcome, const View& view);

}  // namespace assay::attribution
