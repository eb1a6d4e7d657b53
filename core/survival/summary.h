#pragma once

#include "core/base/json.h"
#include "core/survival/findings/view_model.h"

namespace assay::survival {

Json summarise(const Outcome& outcome);

/// The keys that depend on the horizon or the grouping.
Json summarise_view(const ViewModel& view_model);

}  // namespace assay::survival
