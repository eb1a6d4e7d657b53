#pragma once

#include "core/analysis/findings.h"
#include "core/explore/chart/outcome.h"

namespace assay::explore {

Findings chart_findings(const ChartOutcome& outcome, const Table& table);

}  // namespace assay::explore
