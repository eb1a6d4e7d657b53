#pragma once

#include <span>

#include "core/table/column.h"

namespace assay::boosting {

/// Rows sorted into a few named groups by one column.
struct Levels {
  Names names;
  std::vector<std::uint8_t> of_row;  ///< for each of the rows, an index into `names`
};

/// A category's `most` commonest levels and the others together; a number's values if they are as few, and otherwise
/// its fifths. Blanks come last.
Levels levels_of(const Column& column, std::span<const Row> rows, std::size_t most);

/// A cell for reading: rounded, and a word for a blank.
std::string cell_in_words(const Column& column, Row row);

}  // namespace assay::boosting
