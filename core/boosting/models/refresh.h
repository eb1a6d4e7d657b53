#pragma once

#include "core/boosting/judging/new_rows.h"
#include "core/boosting/outcome.h"

/// Updating a model from a small batch: the old scores stay as an offset, and a shrunken correction is fitted to what
/// they miss (Lambda Learner; Ramanath and others 2021).
namespace assay::boosting {

inline constexpr std::size_t fewest_rows_to_refresh = 30;

/// The old model and the refreshed one on the batch, each row of which was predicted by a correction blind to it.
struct RefreshTest {
  evaluate::Metric metric = evaluate::Metric::LogLoss;
  Estimate old_error;
  Estimate new_error;
  Estimate gain;
  bool is_taken = false;  ///< otherwise the old model did as well, and stays
};

/// Corrects the model of `outcome`, and its ranges, unless that is no better. `known` are rows of `batch`.
RefreshTest refresh(Outcome& outcome, const Table& batch, const KnownRows& known, const Progress& progress);

}  // namespace assay::boosting
