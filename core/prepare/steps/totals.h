#pragma once

#include <span>

#include "core/prepare/groups.h"

/// A cell for each group of rows.
namespace assay::steps {

Column group_sizes(const Groups& groups);

/// Both are blank for a group that has no numbers.
Column group_sums(const Column& column, const Groups& groups);
Column group_means(const Column& column, const Groups& groups);

enum class End { First, Last };

/// Each group's value that is not blank and comes last (or first) in `order`, or else in the table. A row with no
/// place in the order is used only when there is no other.
Column group_ends(const Column& column, const Groups& groups, std::span<const double> order, End end);

}  // namespace assay::steps
