#pragma once

#include <optional>

#include "core/boosting/outcome.h"

/// Ranges for predicted numbers: misses on unseen rows, scaled by a model of their size (Lei and others 2018).
namespace assay::boosting {

/// For a tested model of a number. Nothing if too few rows were tested.
std::optional<Ranges> fit_ranges(const Outcome& outcome, const Table& table, int seed, const Progress& progress);

/// Widens or narrows the ranges to suit further `rows`, which the model had not seen.
void recalibrate_ranges(Outcome& outcome, const Table& rows, const evaluate::Predictions& unseen);

/// Each of the predictions of `rows` with its range, for an outcome that has ranges.
std::vector<Estimate> with_ranges(const Outcome& outcome, const Table& rows, std::span<const double> predicted,
                                  const Progress& progress = {});

}  // namespace assay::boosting
