#pragma once

#include "core/prepare/dataset.h"

namespace assay {

/// A new step, with whatever the table and the column that the user is looking at suggest.
Step suggested_step(const std::string& kind, const Table& table, const std::string& column);

/// The settings of a join that name its likeliest keys, or none.
Values suggested_keys(const Table& left, const Table& right);

}  // namespace assay
