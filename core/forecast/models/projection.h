#pragma once

#include <array>

#include "core/forecast/models/decomposition.h"

namespace assay::forecast {

/// Series of one regime miss in like ways.
enum class Regime { Established, Young, MostlyZero };
inline constexpr std::size_t regime_count = 3;

/// The ends of the 95% and 80% bands, in ascending order.
inline constexpr std::array band_levels = {0.025, 0.1, 0.9, 0.975};
using BandEnds = std::array<double, band_levels.size()>;

/// One period ahead, by each method.
struct Step {
  double smoothed = 0;  ///< these three aim at the median
  double boosted = 0;
  double naive = 0;
  double skew = 0;  ///< from the median to the mean
  double deviation = 0;
  double total_deviation = 0;  ///< of the sum up to here
};

/// One series from one origin. It has no steps if the series had not begun.
struct Projection {
  Regime regime = Regime::Established;
  bool never_negative = false;
  double usual_change = 0;  ///< the mean miss of "the same as last season" in its past
  std::vector<Step> steps;
  BandEnds usual_ends{};  ///< if mostly zero, those quantiles of its recent values
};

/// What does not change from series to series.
struct Context {
  const Calendar& calendar;
  std::vector<Cycle> cycles;
  std::size_t steps = 0;
};

/// With `boosted` equal to `smoothed`, until a booster knows better.
Projection project(const Past& past, const Context& context, const Common& common);

struct Surprise {
  std::uint32_t series = 0;
  std::uint32_t period = 0;
  double expected = 0;
  double size = 0;  ///< in usual deviations
};

/// Values far from what their neighbours, the seasons and the known inputs suggest.
std::vector<Surprise> find_surprises(const Past& past, const Decomposition& parts);

}  // namespace assay::forecast
