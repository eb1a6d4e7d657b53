#pragma once

#include "core/analysis/findings.h"
#include "core/uplift/outcome.h"
#include "core/uplift/view.h"

namespace assay::uplift {

Findings make_findings(const Outcome& outcome, const View& view);

}  // namespace assay::uplift
