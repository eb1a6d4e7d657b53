#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/attribution/journeys/timeline.h"
#include "core/attribution/parts/breakdown.h"

namespace assay::attribution {

/// The weeks, months or quarters of a log.
class Periods {
 public:
  /// Without a `length`, it takes the shortest that gives few enough to plot. A table of paths has none.
  Periods(const Timeline& timeline, std::optional<PeriodLength> length);

  PeriodLength length() const { return length_; }
  const std::vector<Period>& all() const { return periods_; }

  /// A time outside the log counts in the nearest period.
  std::uint32_t of(double time) const {
    if (of_day_.empty()) return 0;
    const double day = std::clamp(time / seconds_a_day - first_day_, 0.0, static_cast<double>(of_day_.size() - 1));
    return of_day_[static_cast<std::size_t>(day)];
  }

 private:
  PeriodLength length_ = PeriodLength::Month;
  double first_day_ = 0;
  std::vector<Period> periods_;
  std::vector<std::uint32_t> of_day_;
};

}  // namespace assay::attribution
