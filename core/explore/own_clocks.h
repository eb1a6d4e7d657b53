#pragma once

#include "core/table/column.h"

namespace assay::explore {

/// Times as their own clocks showed them, so that an evening sale is drawn on its day. Other columns are unchanged.
inline Column on_own_clocks(const Column& column) {
  if (column.offsets().empty()) return column;
  std::vector<double> times(column.size());
  for (std::size_t row = 0; row < times.size(); ++row) times[row] = column.local_time(row);
  return Column::of_times(column.name(), std::move(times));
}

}  // namespace assay::explore
