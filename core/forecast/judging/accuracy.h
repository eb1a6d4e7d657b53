#pragma once

#include "core/forecast/judging/backtests.h"

namespace assay::forecast {

/// How the backtests missed single periods of single series.
struct Accuracy {
  std::uint32_t origins = 0;
  std::uint32_t reach = 0;           ///< the furthest ahead that any could be checked
  Estimate miss;                     ///< the mean absolute error
  Estimate relative_miss;            ///< as a share of the mean absolute value
  Estimate gain;                     ///< the share of the miss of "the same as last season" that is saved
  double mase = blank;               ///< Hyndman and Koehler (2006)
  std::vector<double> misses_ahead;  ///< for each distance up to the reach
  std::vector<double> naive_misses_ahead;
};

/// Nothing if no backtest could be checked.
std::optional<Accuracy> judge(std::span<const History> series, const Backtests& backtests, int seed);

}  // namespace assay::forecast
