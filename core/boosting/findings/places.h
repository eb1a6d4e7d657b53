#pragma once

#include "core/boosting/findings/view_model.h"

namespace assay::boosting {

/// Where the tested rows count in a figure that leads to rows.
RowPlaces places_in(const std::string& figure_id, const ViewModel& view_model);

}  // namespace assay::boosting
