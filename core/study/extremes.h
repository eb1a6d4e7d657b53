#pragma once

#include <span>

#include "core/table/column.h"

namespace assay::study {

/// Those few of `rows` whose values lie `least_gap` times further out than all the others, and make up most of the
/// variance, as a slip of the keys or a code for "unknown" does. The tail of a skewed amount has no such gap. At least
/// `fewest_others` must differ from the median too. Furthest first.
Rows find_extremes(std::span<const double> values, std::span<const Row> rows, double least_gap = 8,
                   std::size_t fewest_others = 30);

}  // namespace assay::study
