#pragma once

#include "core/import/server/linked_table.h"
#include "core/prepare/dataset.h"

namespace assay::pushdown {

/// A few values from which the step learns what it would from all the rows, such as the two in the middle for a median.
/// Nothing for a step that learns the same from any rows.
std::optional<Table> rows_to_learn_from(const LinkedTable& there, const Step& step);

/// The values at these places in ascending order, counted from 0 and without blanks.
Column order_statistics(const LinkedTable& there, const NamedValue& column, const std::vector<double>& places);

}  // namespace assay::pushdown
