#pragma once

#include "core/analysis/findings.h"
#include "core/planning/outcome.h"

namespace assay::planning {

/// `table_rows` is zero without a table.
Findings make_findings(const Outcome& outcome, const View& view, std::size_t table_rows);

}  // namespace assay::planning
