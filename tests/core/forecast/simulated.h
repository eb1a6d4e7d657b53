#pragma once

#include <functional>

#include "core/base/random.h"
#include "core/forecast/forecast.h"
#include "core/forecast/input/times.h"

namespace assay::test {

using forecast::day_seconds;

inline constexpr double monday_2024 = 1'704'067'200;  ///< 1 January

inline double nth_day(int day) { return monday_2024 + day * day_seconds; }
inline double nth_month(int month) { return forecast::month_start(forecast::month_of(monday_2024) + month); }

/// Columns `when`, `site` and `load`. A blank value gives no row.
inline Table series_table(int sites, int periods, const std::function<double(int period)>& time,
                          const std::function<double(int site, int period)>& value) {
  std::vector<double> times;
  std::vector<double> loads;
  Names names;
  for (int site = 0; site < sites; ++site) {
    for (int period = 0; period < periods; ++period) {
      const double load = value(site, period);
      if (is_blank(load)) continue;
      times.push_back(time(period));
      loads.push_back(load);
      names.push_back("S" + std::to_string(site));
    }
  }
  return Table({Column::of_times("when", times), Column::of_texts("site", names), Column::of_numbers("load", loads)});
}

inline Values series_roles(const Values& more = {}) {
  return changed({{"time", "when"}, {"value", "load"}, {"series", Names{"site"}}}, more);
}

}  // namespace assay::test
