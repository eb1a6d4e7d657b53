#pragma once

#include "core/base/json.h"
#include "core/boosting/outcome.h"

namespace assay::boosting {

Json encode_outcome(const Outcome& outcome);

/// Refuses an outcome that is not safe to show beside `table`.
void check_outcome(const Outcome& outcome, const Table& table);

/// And checks it.
Outcome decode_outcome(const Json& stored, const Table& table);

}  // namespace assay::boosting
