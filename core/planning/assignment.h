#pragma once

#include <string_view>
#include <vector>

#include "core/planning/outcome.h"

namespace assay::planning {

inline constexpr std::string_view assignment_export = "assignment";

/// The rows that share each value. Each blank stands alone.
std::vector<Rows> units_of(const Column& cluster);

/// About so many `people` of the table, or all if it has no more, with the `arm` of each. Every stratum gives its
/// share of the people, and its share of each arm, to within a row or a cluster.
Table draw_assignment(const Table& table, const Outcome& outcome, double people);

}  // namespace assay::planning
