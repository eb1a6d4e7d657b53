#pragma once

#include "core/analysis/findings.h"
#include "core/base/json.h"
#include "core/table/table.h"

/// What `assay inspect` prints.
namespace assay {

/// `rows`, `columns` and `head`.
Json inspect_summary(const Table& table, std::size_t head_rows);

/// The table's size, a line for each column, and the first rows.
Findings overview(const Table& table, std::size_t head_rows = 0);

}  // namespace assay
