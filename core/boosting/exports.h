#pragma once

#include "core/analysis/analysis.h"
#include "core/boosting/outcome.h"

namespace assay::boosting {

/// Applies the final model. With several classes, contributions are those of each row's likeliest class.
Scores score_table(const Outcome& outcome, const Table& rows, bool contributions, const Progress& progress);

/// "scores": the training table with its predictions, out of sample wherever there are such, and a column that says
/// which those are. "importance": a row for each feature.
Table export_table(const std::string& what, const Outcome& outcome, const Table& table, const Progress& progress);

}  // namespace assay::boosting
