#pragma once

#include "core/analysis/findings.h"
#include "core/base/json.h"
#include "core/explore/profile.h"
#include "core/table/table.h"

/// What `assay inspect` prints.
namespace assay {

/// `rows`, `columns` and `head`.
Json inspect_summary(const Table& table, std::size_t head_rows);

/// The table's size, a line for each column, and the first rows.
Findings overview(const Table& table, std::size_t head_rows = 0);

/// The same where `table` holds only some of the rows that were profiled.
Json inspect_summary(const Table& table, const TableProfile& profile, std::size_t head_rows);
Findings overview(const Table& table, const TableProfile& profile, std::size_t head_rows = 0);

}  // namespace assay
