#pragma once

#include "core/table/column.h"

namespace assay::survival {

/// A few groups of rows for comparing: a category's commonest values, or the quarters of a number.
class Grouping {
 public:
  explicit Grouping(const Column& column);

  const Names& names() const { return names_; }
  std::size_t group_of(Row row) const;

 private:
  void group_levels();
  void group_numbers();

  Column column_;
  Names names_;                        ///< the last is for blanks
  std::vector<std::size_t> by_level_;  ///< for a category
  std::vector<double> tops_;           ///< otherwise, the largest value of each group but the last
};

}  // namespace assay::survival
