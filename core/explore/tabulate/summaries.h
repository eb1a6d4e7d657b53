#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "core/base/statistics.h"
#include "core/explore/tabulate/aggregate.h"
#include "core/explore/tabulate/moments.h"

namespace assay::explore {

/// A statistic for each of several groups of rows.
struct Summaries {
  std::vector<double> rows;  ///< that have a value
  std::vector<double> values;
  std::vector<double> low;
  std::vector<double> high;
  std::vector<double> boxes;  ///< empty, or for each group its low whisker, quartiles and high whisker

  std::size_t count() const { return values.size(); }
  Estimate at(std::size_t group) const { return {values[group], low[group], high[group]}; }

  /// For reading: where every row has the same value, the interval would only repeat it.
  Estimate shown(std::size_t group) const {
    const bool has_no_width = high[group] - low[group] <= 1e-7 * std::abs(values[group]);
    return has_no_width ? Estimate{values[group]} : at(group);
  }
};

/// Rows in cells, and cells in groups.
struct GroupedValues {
  std::span<const double> values;  ///< empty where rows are only counted
  std::span<const Row> cell_of_row;
  Rows group_of_cell;
  std::vector<Moments> moments;  ///< of each group

  std::size_t group_of(std::size_t row) const { return group_of_cell[cell_of_row[row]]; }
};

/// A row without `values` counts as 1.
std::vector<Moments> moments_by_cell(std::span<const double> values, std::span<const Row> cell_of_row,
                                     std::size_t cells);

/// For a share, `wholes` has for each group the moments of all that it is a part of.
Summaries summarise(const GroupedValues& grouped, const Aggregate& aggregate, std::span<const Moments> wholes,
                    double design_effect);

}  // namespace assay::explore
