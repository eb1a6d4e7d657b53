#pragma once

#include "core/attribution/parts/journey_shares.h"
#include "core/table/table.h"

namespace assay::attribution {

/// A conversion counts in the period in which it happened. A journey that did not convert is shared among the periods
/// of its touches, so that a period's conversion rate compares with the whole's.
Breakdown break_down(const Table& table, const Journeys& journeys, const Outcome& outcome, const Settings& settings,
                     JourneyShares& shares, const Progress& progress);

}  // namespace assay::attribution
