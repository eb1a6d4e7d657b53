#pragma once

#include <vector>

#include "core/table/table.h"

namespace assay {

struct ColumnProfile {
  std::size_t missing = 0;
  std::size_t distinct = 0;  ///< exact, and without blanks
  double sum = blank;        ///< for numbers
  double min = blank;        ///< for numbers and times
  double max = blank;
};

struct TableProfile {
  std::size_t rows = 0;
  std::vector<ColumnProfile> columns;
};

ColumnProfile profile_column(const Column& column);
std::vector<ColumnProfile> profile_table(const Table& table);

}  // namespace assay
