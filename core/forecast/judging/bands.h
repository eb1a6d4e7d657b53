#pragma once

#include "core/forecast/judging/backtests.h"

namespace assay::forecast {

/// For each period ahead, where the bands end, in deviations from the forecast.
using BandShape = std::vector<BandEnds>;

/// Of single periods round the median, and of running totals round the sum of the means.
struct BandShapes {
  BandShape periods;
  BandShape totals;
};

/// The quantiles of the backtests' errors among the series of each regime. Where those are few they lean on Student's
/// t.
std::array<BandShapes, regime_count> series_shapes(std::span<const History> series, const Backtests& backtests,
                                                   std::size_t steps);

/// The sum of several series' forecasts. Its deviations are those that it would have if their errors were unrelated.
struct Sum {
  std::vector<double> means;
  std::vector<double> deviations;
  std::vector<double> total_deviations;
};

/// Over those of the `members` that had begun.
Sum sum_of(const Forecasts& forecasts, std::span<const Row> members, std::size_t steps);

/// Each backtest is one joint path of all the members' errors, so it holds what they have in common.
BandShapes sum_shapes(std::span<const History> series, const Backtests& backtests, std::span<const Row> members,
                      std::size_t steps);

}  // namespace assay::forecast
