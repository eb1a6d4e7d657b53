#pragma once

#include "core/boosting/findings/view_model.h"
#include "core/evaluate/bands.h"

namespace assay::boosting {

/// The column in view. Unless there are too many rows to follow a drag, the default is the leading category, or else
/// the leading feature.
const Column* errors_column(const ViewModel& view_model);

inline evaluate::Levels error_levels(const Column& column, const Rows& rows) {
  return evaluate::levels_of(column, rows, 10);
}

/// Add the choice of a column, and the errors for each of its levels.
void add_error_rates_by_level(Section& section, const ViewModel& view_model, double threshold);
void add_misses_by_level(Section& section, const ViewModel& view_model);

}  // namespace assay::boosting
