#pragma once

#include <span>
#include <string_view>

/// Dates that a file holds as plain numbers.
namespace assay::reading {

/// Every number is a date such as 20240301.
bool are_compact_dates(std::span<const double> numbers);

/// Every number could be a spreadsheet's count of days to a date in living memory.
bool are_day_numbers(std::span<const double> numbers);

/// There are many numbers, and all could be such dates from 2000 to 2035, which few measurements would be.
bool are_recent_day_numbers(std::span<const double> numbers);

/// Turns the numbers into seconds since 1970, by what their size suggests, and returns that in words.
std::string_view convert_to_times(std::span<double> numbers);

}  // namespace assay::reading
