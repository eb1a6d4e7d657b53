#pragma once

#include <limits>
#include <string_view>

#include "core/import/sheet/sheet.h"

namespace assay::reading {

/// Never found in UTF-8, and so the separator of a file with one column.
inline constexpr char no_separator = '\xFF';

/// Splits the block's text into rows and cells, and undoes the quoting. A quote that is never closed is its fault.
void split_cells(Block& block, char separator, std::size_t row_limit = std::numeric_limits<std::size_t>::max());

/// The first rows of `text`, as many as head_rows() takes.
Block split_head(std::string_view text, char separator);

}  // namespace assay::reading
