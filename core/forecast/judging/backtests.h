#pragma once

#include "core/forecast/models/booster.h"

namespace assay::forecast {

/// The weights of the three methods.
struct Blend {
  double smoothed = 1;
  double boosted = 0;
  double naive = 0;
};

/// An origin's forecasts: its projections, under a blend that was chosen without it.
struct Forecasts {
  Origin origin;
  Blend blend;

  double median(std::size_t series, std::size_t step) const;
  double mean(std::size_t series, std::size_t step) const;
};

/// Evaluation on a rolling origin (Tashman 2000), and the forecasts from the end.
struct Backtests {
  Forecasts future;
  std::vector<Forecasts> past;  ///< latest first
  double spacing = 1;           ///< the periods between origins
  bool has_booster = false;

  /// How many independent errors one origin is worth at this distance, where the periods of neighbours overlap.
  double independence(double periods_ahead) const { return std::min(1.0, spacing / periods_ahead); }
};

Backtests run_backtests(std::span<const History> series, const Context& context, int seed, const Progress& progress);

/// What came to pass in the periods that a backtest projected, as far as the history goes. Empty if it had not begun.
std::span<const double> actuals_of(const History& history, const Origin& origin, std::size_t series);

}  // namespace assay::forecast
