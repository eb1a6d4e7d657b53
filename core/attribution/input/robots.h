#pragma once

#include <vector>

#include "core/attribution/input/amounts.h"
#include "core/table/column.h"

namespace assay::attribution {

struct UserActivity {
  Code user = blank_code;
  std::size_t rows = 0;
  double conversions = 0;
};

/// The users with far more rows than a person makes, the busiest first: crawlers, monitors, and ids that stand for
/// everyone without one. None, unless they have enough of the log between them to move the credit.
std::vector<UserActivity> find_robots(std::span<const Code> users, std::size_t user_count, const Amounts& conversions);

}  // namespace assay::attribution
