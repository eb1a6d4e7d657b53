#pragma once

#include "core/base/json.h"
#include "core/survival/outcome.h"

namespace assay::survival {

Json encode_outcome(const Outcome& outcome);

/// Only what scoring needs, with nothing about fewer than `least_rows` rows.
Outcome without_rows(const Outcome& outcome, const Table& table, std::size_t least_rows);

/// Refuses what is not safe to show beside `table`.
Outcome decode_outcome(const Json& json, const Table& table);

}  // namespace assay::survival
