#pragma once

#include "core/forecast/input/panel.h"
#include "core/forecast/models/seasons.h"

namespace assay::forecast {

/// A series as it was known at some origin.
struct Past {
  std::span<const double> values;
  std::size_t first = 0;
  std::span<const std::vector<double>> known;  ///< these also run on past the values
};

/// Without its last `back` periods.
inline Past past_of(const History& history, std::size_t back = 0) {
  return {std::span(history.values).first(history.values.size() - back), history.first, history.known};
}

/// What the series have in common, from which each starts. All is empty where there are too few.
struct Common {
  std::vector<std::vector<double>> profiles;  ///< for each cycle
  std::vector<double> effects;                ///< for each known input
};

/// log(value + shift) = trend + pattern + noise. With no shift the pattern multiplies, and with a large one it adds.
struct Decomposition {
  double shift = 0;
  double sensitivity = 1;  ///< what a change of 1% in the value does to that logarithm, in hundredths
  std::vector<double> trend;
  std::vector<Profile> profiles;  ///< for each cycle
  std::vector<double> effects;    ///< of each known input, for each unit; blank where the series cannot tell
  std::vector<double> pattern;    ///< the seasons and known inputs together, into the future too
  double parameters = 0;          ///< in the pattern
  double explained = 0;           ///< the pattern's share of the variance round the trend

  double value_of(double logarithm) const { return std::exp(logarithm) - shift; }
};

/// By backfitting (Buja, Hastie and Tibshirani 1989), with the pattern carried `steps` ahead.
Decomposition decompose(const Past& past, std::span<const Cycle> cycles, const Common& common, std::size_t steps);

Common common_of(std::span<const History> series, std::size_t back, std::span<const Cycle> cycles);

}  // namespace assay::forecast
