#pragma once

#include "core/analysis/findings.h"
#include "core/explore/pivot/outcome.h"

namespace assay::explore {

Findings pivot_findings(const PivotOutcome& pivot);

/// In the pivot's one figure.
RowPlaces pivot_places(const PivotOutcome& pivot, const Table& table);

}  // namespace assay::explore
