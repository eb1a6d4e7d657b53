#pragma once

#include "core/attribution/outcome.h"
#include "core/base/json.h"

namespace assay::attribution {

Json encode_outcome(const Outcome& outcome);

/// Refuses an outcome with any index or length out of place.
Outcome decode_outcome(const Json& json);

}  // namespace assay::attribution
