#pragma once

#include <chrono>

#include "core/base/statistics.h"

namespace assay::reading {

inline constexpr int seconds_in_day = 86'400;

/// Seconds since 1970 at the start of a day, or a blank if the calendar has no such day.
inline double midnight(int year, int month, int day) {
  if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31) return blank;
  const auto date = std::chrono::year(year) / month / day;
  if (!date.ok()) return blank;
  return static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) * seconds_in_day;
}

/// Whether a number on its own is likely to be a year.
constexpr bool is_recent_year(double number) { return number >= 1900 && number <= 2100; }

/// Two-digit years stand for the hundred years from this one.
inline constexpr int first_short_year = 1950;

}  // namespace assay::reading
