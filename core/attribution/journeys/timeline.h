#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/statistics.h"

namespace assay::attribution {

inline constexpr double seconds_a_day = 86'400;
inline constexpr double for_ever = std::numeric_limits<double>::infinity();

/// When a log runs, and the dates that the settings keep of it, in seconds. Blank for a table of paths.
struct Timeline {
  double first = blank;
  double last = blank;
  double from = -for_ever;
  double until = for_ever;  ///< the first instant that is left out
  bool has_dates = false;   ///< or else its times are counted from some day 0

  bool keeps(double time) const { return time >= from && time < until; }
  bool is_filtered() const { return from > -for_ever || until < for_ever; }

  /// The first day that is kept, and the day after the last, counted from 1970.
  double first_day() const { return std::floor(std::max(first, from) / seconds_a_day); }
  double end_day() const { return std::min(std::floor(last / seconds_a_day) + 1, until / seconds_a_day); }
  double days() const { return end_day() - first_day(); }
};

}  // namespace assay::attribution
