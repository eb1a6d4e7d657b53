#pragma once

#include <span>

#include "core/base/statistics.h"
#include "core/table/column.h"

/// Intervals for averages over rows that may be weighted, and may come in groups that are not independent.
namespace assay::evaluate {

struct Sampling {
  std::span<const double> weights;  ///< empty, or one for each value
  std::span<const Code> groups;     ///< empty, or one for each value, numbered from 0
  double inflation = 1;             ///< multiplies standard errors, for luck that the rows share in other ways

  double weight(std::size_t row) const { return weights.empty() ? 1 : weights[row]; }
};

struct Average {
  double value = blank;
  double standard_error = blank;  ///< blank for fewer than two rows or groups
  std::size_t units = 0;          ///< the independent rows or groups

  /// Half the width of Student's 95% interval.
  double half_width() const;
  Estimate interval() const { return {value, value - half_width(), value + half_width()}; }

  /// For a mean of values that cannot be negative, such as losses: symmetric on the log scale.
  Estimate positive_interval() const;

  /// For a mean of zeros and ones: Wilson's interval, for the number of rows that would give Student's width.
  Estimate share_interval() const;
};

/// Blank values take no part.
Average average(std::span<const double> values, const Sampling& sampling = {});

/// The mean of `losses` minus `other`, row by row: below zero, the first model is the better. The difference is real
/// where the interval leaves zero out.
Average paired_difference(std::span<const double> losses, std::span<const double> other, const Sampling& sampling = {});

}  // namespace assay::evaluate
