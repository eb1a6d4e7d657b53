#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/import/typing/raw_column.h"

/// Totals inside a table. As at its end, a label makes a row a candidate, and the numbers decide.
namespace assay::reading {

/// By row.
using Labels = std::map<Row, std::string>;

/// Cells such as "Subtotal" or "East total", in the columns that have their text.
Labels subtotal_labels(const std::vector<RawColumn>& columns);

/// Whether such a label lies among parsed numbers or dates, where only the column's text can show its rows.
bool hides_subtotal_label(const RawColumn& column);

/// The labelled rows that hold the sums of the rows above them, or none if that may be chance.
/// The columns' types are those that presume_types() gives.
Rows subtotals_among(const Labels& labels, const std::vector<RawColumn>& table, const Progress& progress);

}  // namespace assay::reading
