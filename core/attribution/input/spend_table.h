#pragma once

#include <vector>

#include "core/attribution/decisions/costs.h"
#include "core/attribution/input/channel_finder.h"
#include "core/table/table.h"

namespace assay::attribution {

/// Each channel's spend in periods that follow one another.
struct SpendHistory {
  std::vector<double> first_days;          ///< of each period, and then the day after the last
  std::vector<std::vector<double>> spend;  ///< by channel and period
};

struct SpendTable {
  Costs costs;
  SpendHistory history;  ///< empty unless the table has dates, and the journeys have too
};

/// From a row for each channel, a row for each channel and date, or a column for each channel. Spend that is dated
/// outside the journeys' dates is left out.
SpendTable read_spend(const Table& table, const Journeys& journeys, Names& notes);

}  // namespace assay::attribution
