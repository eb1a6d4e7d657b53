#pragma once

#include "core/base/json.h"
#include "core/forecast/outcome.h"

namespace assay::forecast {

Json encode_outcome(const Outcome& outcome);

/// Refuses what is not safe to show.
Outcome decode_outcome(const Json& json);

}  // namespace assay::forecast
