#pragma once

#include <vector>

#include "core/analysis/analysis.h"
#include "core/uplift/decisions/priority.h"
#include "core/uplift/outcome.h"
#include "core/uplift/view.h"

namespace assay::uplift {

/// A column for each treatment, and with several the one with the largest effect before any cost.
std::vector<Column> uplift_columns(const Outcome& outcome, Effects effects);

/// For an outcome that has a model.
Scores score_rows(const Outcome& outcome, const Table& rows, bool contributions, const Progress& progress);

/// The plan for the rows that score_rows() gave `scores`, with the whole budget.
Scores decide_rows(const Outcome& outcome, const Table& scores, const View& view);

}  // namespace assay::uplift
