#pragma once

#include <span>

#include "core/attribution/input/sale.h"
#include "core/attribution/journeys/cleaning.h"

namespace assay::attribution {

/// Takes each refund off its purchase: the one with its order id, or else the user's latest earlier one of that value,
/// or else their latest ones. `sales` are sorted by user and time.
Refunds net_refunds(std::span<Sale> sales);

}  // namespace assay::attribution
