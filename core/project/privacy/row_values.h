#pragma once

#include <span>

#include "core/analysis/findings.h"
#include "core/base/json.h"
#include "core/table/table.h"

namespace assay {

/// The last guard, for an analysis that does not say what shows individuals. Takes out of the findings and the summary
/// the numbers that are copies of cells which fewer than `least_rows` rows share, any series or table that is mostly
/// such, and any list so long that `table_rows` cannot give each entry that many. Returns how many plots and tables
/// went.
std::size_t remove_row_values(Findings& findings, Json& summary, std::span<const Column> columns,
                              std::size_t table_rows, std::size_t least_rows);

}  // namespace assay
