#pragma once

#include <span>

namespace assay::learn {

/// Where numbers lie and how far they spread. The scale is 1 where they do not spread at all.
struct Spread {
  double centre = 0;
  double scale = 1;
};

/// Finite even for numbers whose squares are not.
Spread mean_and_deviation(std::span<const double> values);

/// The median, and the median distance from it of the values that differ from it.
Spread median_and_deviation(std::span<const double> values);

}  // namespace assay::learn
