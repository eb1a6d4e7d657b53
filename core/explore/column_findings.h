#pragma once

#include "core/analysis/findings.h"
#include "core/base/progress.h"
#include "core/table/column.h"

namespace assay::explore {

/// The profile of one column: its distribution, blanks and quantiles.
Findings column_findings(const Column& column, const Progress& progress = {});

/// In the profile's one figure.
RowPlaces column_places(const Column& column);

}  // namespace assay::explore
