#pragma once

#include "core/table/column.h"

namespace assay::selection {

/// A column's training rows as small whole numbers. Blanks have the last.
struct Levels {
  std::vector<std::uint32_t> of_row;
  std::vector<double> counts;

  std::size_t used() const;
};

/// A category's levels, or each number's place among the distinct ones.
Levels exact_levels(const Column& column, std::size_t training);

/// The same, with neighbouring numbers pooled into at most `bands` of about equal size.
Levels banded_levels(const Column& column, std::size_t training, std::size_t bands);

/// In nats, less what chance alone gives on average, so it can be a little below zero.
double mutual_information(const Levels& first, const Levels& second);

}  // namespace assay::selection
