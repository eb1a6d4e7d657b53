#pragma once

#include "core/base/json.h"
#include "core/forecast/findings/view_model.h"

namespace assay::forecast {

Json summarise(const Outcome& outcome);

/// The keys that depend on what is shown.
Json summarise_view(const ViewModel& view_model);

}  // namespace assay::forecast
