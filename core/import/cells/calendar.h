#pragma once

#include <chrono>
#include <cmath>

#include "core/base/statistics.h"

namespace assay::reading {

inline constexpr int seconds_in_day = 86'400;
inline constexpr int furthest_zone_hours = 14;

/// Seconds since 1970 at the start of a day, or a blank if the calendar has no such day.
inline double midnight(int year, int month, int day) {
  if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31) return blank;
  const auto date = std::chrono::year(year) / month / day;
  if (!date.ok()) return blank;
  return static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) * seconds_in_day;
}

/// The start of a day in an ISO 8601 week, with Monday as 1, or a blank if the year has no such week.
inline double midnight_in_week(int year, int week, int weekday) {
  using namespace std::chrono;
  if (year < 1 || year > 9999 || week < 1 || week > 53 || weekday < 1 || weekday > 7) return blank;
  // A week belongs to the year of its Thursday.
  const sys_days thursday = sys_days(std::chrono::year(year) / January / Thursday[1]) + weeks(week - 1);
  if (year_month_day(thursday).year() != std::chrono::year(year)) return blank;
  return static_cast<double>(thursday.time_since_epoch().count() + weekday - 4) * seconds_in_day;
}

inline std::chrono::year_month_day date_at(double seconds) {
  return std::chrono::sys_days(std::chrono::days(static_cast<int>(std::floor(seconds / seconds_in_day))));
}

/// Whether a number on its own is likely to be a year.
constexpr bool is_recent_year(double number) { return number >= 1900 && number <= 2100; }

/// Two-digit years stand for the hundred years from this one.
inline constexpr int first_short_year = 1950;

}  // namespace assay::reading
