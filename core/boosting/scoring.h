#pragma once

#include "core/analysis/analysis.h"
#include "core/boosting/outcome.h"

namespace assay::boosting {

/// Applies the final model. With several classes, contributions are those of each row's likeliest class.
Scores score_rows(const Outcome& outcome, const Table& rows, bool contributions, const Progress& progress);

/// "prediction", and with several classes the probability of each. `predicted` holds each row's outputs together.
std::vector<Column> prediction_columns(const Outcome& outcome, const std::vector<double>& predicted);

}  // namespace assay::boosting
