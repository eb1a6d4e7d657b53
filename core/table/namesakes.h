#pragma once

#include <map>

#include "core/table/table.h"

/// Column names that differ only in letter case, spaces, dots, dashes or underscores, as "Order Date" and "order_date"
/// do.
namespace assay {

/// From one name to another.
using Renaming = std::map<std::string, std::string>;

/// For each of the `wanted` names that the table lacks, from its only namesake there to that name.
Renaming namesakes_of(const Names& wanted, const Table& table);

Renaming reversed(const Renaming& renaming);
std::string renamed(const std::string& name, const Renaming& renaming);
Table renamed(const Table& table, const Renaming& renaming);

}  // namespace assay
