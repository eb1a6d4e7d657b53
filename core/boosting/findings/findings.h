#pragma once

#include "core/analysis/findings.h"
#include "core/boosting/outcome.h"
#include "core/boosting/view.h"

namespace assay::boosting {

Findings make_findings(const Outcome& outcome, const Table& table, const View& view);

}  // namespace assay::boosting
