#pragma once

#include "core/analysis/analysis.h"
#include "core/boosting/outcome.h"

namespace assay::boosting {

/// Applies the final model, which was fitted on `training`. With several classes, contributions and reasons are those
/// of each row's likeliest class.
Scores score_rows(const Outcome& outcome, const Table& training, const Table& rows, const ScoreRequest& request,
                  const Progress& progress);

/// The column that holds one of the model's outputs.
std::string score_name(const Outcome& outcome, std::size_t output);

/// "prediction", and with several classes the probability of each. `predicted` holds each row's outputs together.
std::vector<Column> prediction_columns(const Outcome& outcome, const std::vector<double>& predicted);

/// The other way, for some of the rows.
std::vector<double> predictions_in(const Outcome& outcome, const Table& scores, std::span<const Row> rows);

/// "prediction_low" and "prediction_high", if the outcome has ranges.
std::vector<Column> range_columns(const Outcome& outcome, const Table& rows, std::span<const double> predicted,
                                  const Progress& progress);

}  // namespace assay::boosting
