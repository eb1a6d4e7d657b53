#pragma once

#include "core/survival/findings/view_model.h"

namespace assay::survival {

Findings make_findings(const ViewModel& view_model);

/// Each row that went, at the end of its stage in the figure of stages.
RowPlaces stage_places(const ViewModel& view_model);

}  // namespace assay::survival
