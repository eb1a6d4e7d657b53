#pragma once

#include <span>

#include "core/attribution/input/sale.h"
#include "core/table/table.h"

namespace assay::attribution {

/// The column that tells one order from another, if there is one. `sales` are sorted by user and time, and `taken`
/// are the columns with another role.
const Column* find_order_ids(const Table& table, std::span<const Sale> sales, const Names& taken);

/// Sets each sale's order from `ids`, but for an id that many users share, which names no order.
void assign_orders(const Column& ids, std::span<Sale> sales);

}  // namespace assay::attribution
