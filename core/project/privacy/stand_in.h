#pragma once

#include "core/table/table.h"

namespace assay {

/// What scoring compares new rows with, in a copy without the real ones. Each of the `wanted` columns is spread as it
/// was: numbers are means of `least_rows` rows or more, and categories are those that so many rows have. Each column is
/// in order by itself, so a row of this table is nobody. The other columns are blank.
Table stand_in_for(const Table& table, const Names& wanted, std::size_t least_rows);

}  // namespace assay
