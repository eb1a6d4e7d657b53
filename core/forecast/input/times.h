#pragma once

#include <vector>

#include "core/table/column.h"

namespace assay::forecast {

inline constexpr double hour_seconds = 3'600;
inline constexpr double day_seconds = 24 * hour_seconds;
inline constexpr double year_seconds = 365.2425 * day_seconds;

/// Months since January 1970, and back.
int month_of(double seconds);
double month_start(int month);

/// When each row happened: seconds on its own clock, or else a number. Blank where it does not say.
struct Times {
  std::vector<double> of_row;
  bool are_dates = true;
};

/// Reads dates, numbers, and periods written like 202403, 2024 Q1 or 2024-W09. Blanks, with a note, the few times that
/// lie far from all the others.
Times read_times(const Column& column, Names& notes);

/// Ascending, without blanks.
std::vector<double> distinct_times(std::vector<double> times);

}  // namespace assay::forecast
