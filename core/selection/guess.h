#pragma once

#include "core/table/table.h"

namespace assay::selection {

/// Guesses the target, unless the user has given one or cleared it.
Values guess_roles(const Table& table, const Values& given);

}  // namespace assay::selection
