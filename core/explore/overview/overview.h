#pragma once

#include "core/analysis/findings.h"
#include "core/base/progress.h"
#include "core/table/table.h"

namespace assay::explore {

/// The table's problems, and a small plot and key figures for each column. The view's keys are "rank-by", a column,
/// and "page".
Findings overview_findings(const Table& table, const Values& view, const Progress& progress = {});

RowPlaces overview_places(const std::string& figure_id, const Table& table, const Values& view);

}  // namespace assay::explore
