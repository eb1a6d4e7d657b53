#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/attribution/journeys/sequences.h"
#include "core/base/statistics.h"
#include "core/base/values.h"

namespace assay::attribution {

/// The columns of a Grid of spend, which projects store by these numbers.
enum class SpendKind { Total = 0, PerTouch = 1, OnConversions = 2 };

/// The same for a Grid of what the user knows of each channel's future spend.
enum class LimitKind { Least = 0, Most = 1, Elasticity = 2 };

/// Zero for an empty cell, or for one that is not above zero.
template <class Kind>
double cell_of(const std::vector<double>& row, Kind kind) {
  const auto column = static_cast<std::size_t>(kind);
  return column < row.size() && std::isfinite(row[column]) ? std::max(row[column], 0.0) : 0;
}

/// What the table of spend says.
struct Costs {
  Grid spend;  ///< by the name of a channel, or of a member of one
  Grid limits;
  std::vector<Estimate> elasticities;  ///< by channel, and blank where spend by period does not show one; or none
};

/// The conversions that an experiment says would have been lost without a channel.
struct LiftTest {
  Channel channel = 0;
  Estimate incremental;
};

}  // namespace assay::attribution
