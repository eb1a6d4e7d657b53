#pragma once

#include "core/analysis/findings.h"
#include "core/base/progress.h"
#include "core/table/table.h"

namespace assay::explore {

/// A heat map and the strongest pairs. The view's keys are "method" and "columns".
Findings correlation_findings(const Table& table, const Values& view, const Progress& progress = {});

}  // namespace assay::explore
