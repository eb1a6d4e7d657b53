#pragma once

#include "core/analysis/findings.h"
#include "core/attribution/outcome.h"
#include "core/attribution/view.h"

namespace assay::attribution {

Findings make_findings(const Outcome& outcome, const View& view);

}  // namespace assay::attribution
