#pragma once

#include "core/forecast/findings/view_model.h"

namespace assay::forecast {

Findings make_findings(const ViewModel& view_model);

}  // namespace assay::forecast
