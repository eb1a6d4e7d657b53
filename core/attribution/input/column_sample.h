#pragma once

#include "core/table/column.h"

namespace assay::attribution {

/// The first rows of a column, which are enough to guess its role however long the table is.
class ColumnSample {
 public:
  explicit ColumnSample(const Column& column);

  std::size_t distinct() const { return distinct_; }

  /// The share of cells that are neither blank nor a stand-in for it, such as 0 or “(not set)”.
  double fullness() const { return fullness_; }

  /// Distinct values for each filled cell: 1 where none repeats.
  double variety() const { return variety_; }

  /// Whether it takes several values within the values of `groups`, in more than a stray group.
  bool varies_within(const ColumnSample& groups) const;

 private:
  std::vector<double> cells_;  ///< numbers or codes
  std::size_t distinct_ = 0;
  double fullness_ = 0;
  double variety_ = 0;
};

/// A number that is equal for equal cells, and blank for a blank or a stand-in.
double id_at(const Column& column, std::size_t row);

}  // namespace assay::attribution
