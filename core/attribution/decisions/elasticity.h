#pragma once

#include <vector>

#include "core/attribution/input/spend_table.h"
#include "core/attribution/parts/journey_shares.h"

namespace assay::attribution {

/// By channel: how the conversions that `model` credits to its touches in each period follow its spend then. Blank
/// where the spend varies too little, or too much like the other channels', to tell.
std::vector<Estimate> estimate_elasticities(const SpendHistory& history, const Journeys& journeys, Model model,
                                            JourneyShares& shares, const Progress& progress);

}  // namespace assay::attribution
