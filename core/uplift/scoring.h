#pragma once

#include <string>
#include <vector>

#include "core/analysis/analysis.h"
#include "core/uplift/outcome.h"
#include "core/uplift/view.h"

namespace assay::uplift {

/// With several treatments, a column's name says which it is for.
std::string name_for_arm(const std::string& stem, const Outcome& outcome, const ArmOutcome& arm);

/// A column for each treatment's `scores`, and with several the one to give at the view's costs and budget.
std::vector<Column> uplift_columns(const Outcome& outcome, std::vector<std::vector<double>> scores, const View& view,
                                   const Progress& progress);

/// For an outcome that has a model.
Scores score_rows(const Outcome& outcome, const Table& rows, bool contributions, const Progress& progress);

}  // namespace assay::uplift
