#pragma once

#include <vector>

#include "core/import/csv/head.h"

/// Finding the column names among the first rows of a file.
namespace assay::reading {

struct HeaderGuess {
  std::size_t first = 0;  ///< the table's first row; those above are titles and comments
  bool is_header = true;
  bool is_presumed = false;  ///< it is taken for a header only because most files have one
};

/// `rows` is not empty.
HeaderGuess guess_header(const std::vector<HeadRow>& rows);

/// Whether the row after the header holds units or descriptions, not data.
bool has_units_row(const std::vector<HeadRow>& rows, std::size_t header);

bool first_column_is_text(const std::vector<HeadRow>& rows);

}  // namespace assay::reading
