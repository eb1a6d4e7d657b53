#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/base/refusal.h"
#include "core/import/typing/raw_column.h"
#include "core/table/table.h"

namespace assay::reading {

/// Where the columns came from.
struct Origin {
  std::string file;  ///< empty for a column that is already in a table
  std::function<std::string(std::size_t row)> place = [](std::size_t row) { return fmt::format("row {}", row + 1); };

  /// Whether 1.234 and 1,234 are read with a decimal point where nothing else settles them, or are questions.
  bool point_is_decimal = true;
  bool comma_is_thousands = false;

  std::optional<Remedy> first_row_as_header;  ///< offered where that row holds the only stray
};

struct TypedTable {
  Table table;
  ImportOptions decided;
  Names notes;
  std::vector<Refusal> questions;  ///< while there are any, the table is fit only for a preview
};

TypedTable type_columns(std::vector<RawColumn> columns, const ImportOptions& options, const Origin& origin,
                        const Progress& progress);

/// Leaves parsed just the columns that seem to hold numbers or dates, with strays as blanks, for a look at their sums.
/// It passes over the types that the user has chosen, so that no such choice changes which rows are totals.
void presume_types(std::vector<RawColumn>& columns, ImportOptions options, const Origin& origin,
                   const Progress& progress);

}  // namespace assay::reading
