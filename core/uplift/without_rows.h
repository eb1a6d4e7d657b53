#pragma once

#include "core/uplift/outcome.h"

namespace assay::uplift {

/// What scoring and the plan need, with nothing about fewer than `least_rows` rows.
Outcome without_rows(const Outcome& outcome, const Table& table, std::size_t least_rows);

}  // namespace assay::uplift
