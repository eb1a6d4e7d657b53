#pragma once

#include "core/base/values.h"
#include "core/table/table.h"

namespace assay::uplift {

/// The treatment, its control value and the outcome, where `given` lacks them and the table suggests them.
Values guess_roles(const Table& table, const Values& given);

}  // namespace assay::uplift
