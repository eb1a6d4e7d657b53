#pragma once

#include "core/forecast/judging/accuracy.h"

namespace assay::forecast {

struct Band {
  std::vector<double> low;
  std::vector<double> high;
};

/// A series, or a total of several, with its forecast for each period ahead.
struct Outlook {
  std::string name;
  Names key;  ///< for a series, its value in each of the series columns
  Regime regime = Regime::Established;
  std::uint32_t first = 0;
  std::vector<double> past;
  std::vector<double> median;
  std::vector<double> mean;
  Band likely;  ///< 80%
  Band wide;    ///< 95%
  Band total;   ///< 80%, for the sum up to each period

  std::uint32_t tested_from = 0;  ///< the first period of one backtest
  std::vector<double> tested;     ///< and its forecasts, if there was one

  std::size_t end() const { return first + past.size(); }
};

struct Outcome {
  Reading reading;
  Calendar calendar;
  std::uint32_t end = 0;  ///< the first period of the future, but for series that ended earlier
  std::uint32_t horizon = 0;
  std::vector<Outlook> series;
  std::vector<Outlook> totals;        ///< of several series: all that have not ended, then by each value of a column
  std::vector<Surprise> surprises;    ///< the largest first
  std::vector<double> known_effects;  ///< the usual relative change when each known input goes from its low to its high
  Blend blend;
  std::optional<Accuracy> accuracy;
  Names notes;

  bool adds_up() const { return reading.combine == Combine::Sum; }
  std::size_t ended_series() const;

  /// The sum over the next so many periods with its 80% band, or their average where values do not add up.
  Estimate over(const Outlook& outlook, std::size_t periods) const;
};

}  // namespace assay::forecast
