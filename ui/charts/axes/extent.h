#pragma once

#include <limits>
#include <vector>

namespace assay::ui {

/// Leaves room for spans and margins to stay finite.
inline constexpr double largest_plotted = 1e304;

/// The least and greatest of some numbers, blanks and infinities apart.
struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
  double least_positive = std::numeric_limits<double>::infinity();
  bool whole = true;  ///< no number has a fraction

  void include(double number);
  void include(const std::vector<double>& numbers);
  bool empty() const { return low > high; }
};

}  // namespace assay::ui
