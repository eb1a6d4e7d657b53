#pragma once

#include <span>
#include <vector>

#include "core/forecast/input/times.h"
#include "core/forecast/settings.h"

namespace assay::forecast {

/// The periods of the past and the future. Hours and weekdays on which there is never a row are left out.
struct Calendar {
  Grain grain = Grain::Step;
  std::uint32_t stride = 1;  ///< grains in a period, as 2 for fortnights
  bool has_dates = true;
  std::vector<double> times;          ///< of each period, written as the table writes them
  std::vector<std::uint32_t> cycles;  ///< the periods after which a pattern may repeat, shortest first
  bool has_year = false;              ///< it may also repeat by the date, which no number of periods follows

  /// What "the same as last season" goes back by.
  std::size_t season() const { return cycles.empty() ? 1 : cycles.back(); }

  /// "month", or "fortnight".
  std::string period_word() const;
  std::string period_name(std::size_t period) const;
};

/// A calendar, and where times fall in it.
struct Timetable {
  Calendar calendar;
  std::vector<double> starts;  ///< of each period
  std::vector<double> ends;
  bool pools_times = false;  ///< a period holds several different times

  std::size_t period_of(double time) const;
};

/// From the first of the `distinct` times until `ahead` periods after the last. Without a grain, takes the finest at
/// which most periods have a row.
Timetable make_timetable(std::span<const double> distinct, bool are_dates, std::optional<Grain> grain,
                         std::size_t ahead);

}  // namespace assay::forecast
