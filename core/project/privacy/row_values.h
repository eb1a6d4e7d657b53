#pragma once

#include <span>

#include "core/analysis/findings.h"
#include "core/base/json.h"
#include "core/table/table.h"

namespace assay {

/// The last guard, for an analysis that does not say what shows individuals: takes out of the findings and the summary
/// the numbers that are copies of cells which fewer than `least_rows` rows share. A plot or a table goes whole if most
/// of one of its lists of numbers are such. Returns how many did.
std::size_t remove_row_values(Findings& findings, Json& summary, std::span<const Column> columns,
                              std::size_t least_rows);

}  // namespace assay
