#pragma once

#include "core/forecast/input/calendar.h"
#include "core/table/table.h"

namespace assay::forecast {

struct History {
  Names key;                               ///< its value in each of the series columns
  std::uint32_t first = 0;                 ///< its first period in the calendar
  std::vector<double> values;              ///< from then on; blank where unknown
  std::vector<std::vector<double>> known;  ///< each input that is known in advance, from then until past the horizon

  std::size_t end() const { return first + values.size(); }
};

/// What was decided in turning rows into series.
struct Reading {
  std::string time;
  std::string value;  ///< empty where rows are counted
  Names series;
  Names known;  ///< the inputs that are known in advance
  Combine combine = Combine::Sum;
  bool pools_rows = false;
  Gaps gaps = Gaps::Unknown;
  std::uint64_t empty_periods = 0;
  std::uint32_t unplanned = 0;  ///< periods ahead for which no row gives the known inputs
  bool drops_last = false;      ///< as unfinished
  bool last_was_low = false;    ///< which is the only sign of that
};

struct Panel {
  Calendar calendar;
  std::vector<History> series;
  std::size_t end = 0;  ///< the period after the last of the past
  std::size_t horizon = 0;
  Reading reading;
  bool follows_plan = false;  ///< the horizon reaches to the last of the planned rows

  /// Takes the last period out of the past.
  void drop_last_period();
};

Panel read_panel(const Table& table, const Settings& settings, Names& notes);

/// With each gap filled by the value of a season earlier, or else by the one before it.
std::vector<double> without_gaps(std::span<const double> values, std::size_t season);

}  // namespace assay::forecast
