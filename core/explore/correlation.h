#pragma once

#include <span>

#include "core/base/progress.h"
#include "core/table/table.h"

namespace assay::explore {

enum class Measure { Pearson, Spearman };

struct Correlation {
  double value = blank;  ///< blank where either side is constant
  std::size_t rows = 0;  ///< those in which neither is blank

  /// By Fisher's transformation. For ranks, with Fieller's wider standard error.
  Estimate with_interval(Measure measure = Measure::Pearson) const;
};

/// Ties share the mean of their ranks, and blanks stay blank.
std::vector<double> ranks_of(const Column& column);

/// Pearson's.
Correlation correlation_of(std::span<const double> one, std::span<const double> other);

/// Of every two of these columns of numbers or times, row by row. Spearman's ranks each column once.
std::vector<Correlation> correlation_matrix(const std::vector<Column>& columns, Measure measure,
                                            const Progress& progress);

}  // namespace assay::explore
