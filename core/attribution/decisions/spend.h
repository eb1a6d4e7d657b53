#pragma once

#include "core/attribution/outcome.h"
#include "core/attribution/view.h"

namespace assay::attribution {

Commission commission_in_force(const Outcome& outcome, const View& view);

/// What each channel cost in all. An amount below zero counts as none.
std::vector<double> spend_by_channel(const Outcome& outcome, const View& view);

/// Blank without spend, or without credit. So is an end of the interval that the credit's zero leaves open.
Estimate cost_per_conversion(double spend, const Estimate& conversions);

/// Value per unit of spend; blank without spend.
Estimate return_on_spend(double spend, const Estimate& value);

}  // namespace assay::attribution
