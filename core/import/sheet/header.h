#pragma once

#include <vector>

#include "core/import/sheet/head.h"

/// Finding the column names among the first rows of a sheet.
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

/// Whether the first of two or more rows holds names above numbers or dates, and no value of its own.
bool names_values_below(const std::vector<HeadRow>& rows);

bool has_only_words(const HeadRow& row);

/// Whether two or more rows, of a name and a value each, are details of an export: their values are not alike.
bool are_details(const std::vector<HeadRow>& rows);

bool first_column_is_text(const std::vector<HeadRow>& rows);

}  // namespace assay::reading
