#pragma once

#include "core/analysis/findings.h"
#include "core/selection/outcome.h"
#include "core/selection/view.h"

namespace assay::selection {

Findings make_findings(const Outcome& outcome, const View& view);

}  // namespace assay::selection
