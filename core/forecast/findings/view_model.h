#pragma once

#include <fmt/format.h>

#include "core/analysis/findings.h"
#include "core/forecast/outcome.h"
#include "core/forecast/view.h"

namespace assay::forecast {

inline constexpr Ink past_ink = neutral_ink;
inline constexpr Ink forecast_ink = 0;
inline constexpr Ink mean_ink = 1;
inline constexpr Ink pattern_ink = 2;
inline constexpr Ink naive_ink = 3;

/// The outcome as one view shows it.
struct ViewModel {
  ViewModel(const Outcome& whole, const View& view);

  const Outcome& outcome;
  const Outlook& shown;
  std::size_t periods;  ///< that totals cover

  /// The totals, then the series.
  std::vector<const Outlook*> outlooks() const;

  /// The fewest whole seasons that cover `periods`.
  std::size_t periods_back() const;

  /// What the same number of periods came to, that much earlier. Blank if it is not known.
  double earlier(const Outlook& outlook) const;

  /// "12 months".
  std::string span(std::size_t count) const { return counted(count, outcome.calendar.period_word()); }

  /// "the same month last year".
  std::string naive_words() const;

  /// What is forecast, and for what where there are several series.
  std::string subject() const;

  Axis time_axis() const;
  Axis value_axis() const;

  /// At most the last `most` periods of an outlook's past.
  Series past_series(const Outlook& outlook, std::size_t most) const;

  /// With the choice of series, where there are several.
  Section section(std::string title) const;
};

}  // namespace assay::forecast
