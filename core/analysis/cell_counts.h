#pragma once

#include <algorithm>

#include "core/table/column.h"

namespace assay {

inline std::size_t count_filled(const Column& column) {
  const auto blanks =
      std::ranges::count(column.codes(), blank_code) + std::ranges::count_if(column.numbers(), is_blank);
  return column.size() - static_cast<std::size_t>(blanks);
}

/// Empty unless the column is a category.
inline std::vector<std::size_t> rows_by_level(const Column& column) {
  std::vector<std::size_t> counts(column.levels().size());
  for (const Code code : column.codes()) {
    if (code != blank_code) ++counts[static_cast<std::size_t>(code)];
  }
  return counts;
}

}  // namespace assay
