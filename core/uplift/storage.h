#pragma once

#include "core/base/json.h"
#include "core/uplift/outcome.h"

namespace assay::uplift {

Json encode_outcome(const Outcome& outcome);

/// Refuses anything that is not safe to show or apply.
Outcome decode_outcome(const Json& json, const Table& table);

}  // namespace assay::uplift
