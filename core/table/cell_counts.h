#pragma once

#include "core/table/column.h"

namespace assay {

std::size_t count_filled(const Column& column);

/// How many rows hold each of so many levels.
std::vector<Row> count_codes(std::span<const Code> codes, std::size_t levels);

/// Empty unless the column is a category.
inline std::vector<Row> rows_by_level(const Column& column) {
  return count_codes(column.codes(), column.levels().size());
}

}  // namespace assay
