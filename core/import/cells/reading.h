#pragma once

#include <array>
#include <bit>
#include <limits>
#include <optional>
#include <string_view>

#include "core/table/column.h"

namespace assay::reading {

/// From here on, a double cannot hold every whole number.
inline constexpr double first_inexact_integer = 0x1p53;

/// A convention for writing a cell: the decimal mark of a number, or the order of a date's parts.
using Way = unsigned;
inline constexpr Way point_way = 0;
inline constexpr Way comma_way = 1;
inline constexpr Way day_first = 0;
inline constexpr Way month_first = 1;
inline constexpr Way year_first = 2;
inline constexpr Way way_count = 3;

/// A set of ways, with a bit for each.
using Ways = unsigned;
inline constexpr Ways every_way = (1U << way_count) - 1;
constexpr Ways only(Way way) { return 1U << way; }

constexpr Way first_way(Ways ways) { return static_cast<Way>(std::countr_zero(ways)); }

/// In place of the offset of a time that states none.
inline constexpr UtcOffset no_zone = std::numeric_limits<UtcOffset>::min();

/// 09:30-10:30 can only be a range of times. 06:00-08:00 may also be a time in California, and is read as that.
enum class IsRange { No, Possibly, Surely };

/// Everything that one cell could mean.
struct Reading {
  std::array<double, way_count> values{blank, blank, blank};  ///< by way; blank where the cell does not fit it
  Ways usual = every_way;                                     ///< the ways in which people use this spelling
  std::string_view unit;                                      ///< such as $, % or kg
  bool is_code = false;       ///< a whole number that would lose its leading zeros or digits
  bool is_rounded = false;    ///< it has more digits than a double holds
  bool is_dash = false;       ///< an accountant's zero, such as $-
  bool is_bracketed = false;  ///< an accountant's negative
  UtcOffset offset = no_zone;
  IsRange is_range = IsRange::No;  ///< the value of a sure range is its start
  bool has_short_year = false;
  bool is_short_month = false;  ///< Mar-24, which may also be a day or a code

  Ways fits() const {
    Ways ways = 0;
    for (Way way = 0; way < way_count; ++way) ways |= is_blank(values[way]) ? 0 : only(way);
    return ways;
  }

  /// The value in the first way that fits.
  double first() const {
    for (const double value : values) {
      if (!is_blank(value)) return value;
    }
    return blank;
  }

  bool is_ambiguous() const {
    const double one = first();
    for (const double value : values) {
      if (!is_blank(value) && value != one) return true;
    }
    return false;
  }
};

/// Both take trimmed text, and give nothing unless it fits some way.
std::optional<Reading> read_number(std::string_view text);
std::optional<Reading> read_time(std::string_view text);

/// A currency or a common unit of measurement.
bool is_unit(std::string_view text);
bool is_currency(std::string_view text);

bool is_dash(std::string_view text);

}  // namespace assay::reading
