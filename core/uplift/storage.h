#pragma once

#include "core/base/json.h"
#include "core/uplift/outcome.h"

namespace assay::uplift {

Json encode(const Outcome& outcome);

/// Refuses anything that is not safe to show or apply.
Outcome decode(const Json& json, const Table& table);

/// What --json prints.
Json summary_of(const Outcome& outcome);

}  // namespace assay::uplift
