#pragma once

#include "core/analysis/findings.h"
#include "core/base/progress.h"
#include "core/table/table.h"

namespace assay::explore {

/// One column or two, coloured by another. The view's keys are "x", "y" and "colour"; where "x" or "y" is absent or
/// names no column, one is suggested.
Findings plot_findings(const Table& table, const Values& view, const Progress& progress = {});

}  // namespace assay::explore
