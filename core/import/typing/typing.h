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
  bool is_whole = true;
  Names tables;  ///< those of a text file that holds several
};

enum class Doubts {
  Ask,
  Presume,  ///< stray cells are blanks, and the likeliest way is taken: for a look at the numbers, never for the user
};

TypedTable type_columns(std::vector<RawColumn> columns, const ImportOptions& options, const Origin& origin,
                        const Progress& progress, Doubts doubts = Doubts::Ask);

/// Columns of text, left as they are.
Table table_as_typed(std::vector<RawColumn> columns);

}  // namespace assay::reading
