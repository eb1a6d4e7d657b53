#pragma once

#include "core/base/json.h"
#include "core/uplift/outcome.h"
#include "core/uplift/view.h"

namespace assay::uplift {

/// What --json prints.
Json summarise(const Outcome& outcome);

/// The part that depends on the view.
Json summarise_plan(const Outcome& outcome, const View& view);

}  // namespace assay::uplift
