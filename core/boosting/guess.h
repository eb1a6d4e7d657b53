#pragma once

#include "core/table/table.h"

namespace assay::boosting {

/// The target, its task and positive class, and for ranking the column that makes the lists.
Values guess_roles(const Table& table, const Values& given);

/// A column named like a query, or nothing.
std::string guess_group(const Table& table, const std::string& target);

}  // namespace assay::boosting
