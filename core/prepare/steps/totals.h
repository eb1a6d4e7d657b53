#pragma once

#include <span>

#include "core/prepare/groups.h"

/// A cell for each group of rows.
namespace assay::steps {

/// To 14 digits, so that a sum of prices is 37.62 and not 37.620000000000005. Whole numbers stay as they are.
double without_rounding_noise(double sum);

Column group_sizes(const Groups& groups);

/// Both are blank for a group that has no numbers.
Column group_sums(const Column& column, const Groups& groups);
Column group_means(const Column& column, const Groups& groups);

enum class End { First, Last };

/// Each group's value that is not blank and comes last (or first) in `order`, or else in the table. A row with no
/// place in the order is used only when there is no other.
Column group_ends(const Column& column, const Groups& groups, std::span<const double> order, End end);

}  // namespace assay::steps
