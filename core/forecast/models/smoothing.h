#pragma once

#include <span>
#include <vector>

namespace assay::forecast {

/// For each period ahead.
struct Smoothed {
  std::vector<double> means;
  std::vector<double> deviations;
  std::vector<double> total_deviations;  ///< of the sum up to that period
  double skew = 0;                       ///< how far a value's mean lies above its median
};

/// Exponential smoothing (Hyndman and others 2002) on a grid of rates and kinds of trend, all in one pass, averaged by
/// their Akaike weights. Errors are in proportion to `scales`, the smoothed size of the values, which may have gaps.
/// `season` is 1, or the periods after which what is left of a pattern repeats.
Smoothed smooth(std::span<const double> values, std::span<const double> scales, std::size_t season, std::size_t steps);

}  // namespace assay::forecast
