#pragma once

#include <limits>

#include "core/attribution/journeys/timeline.h"
#include "core/table/column.h"

namespace assay::attribution {

/// The times of a log in seconds, whether it holds dates or plain numbers.
class Clock {
 public:
  /// Refuses text, and notes the unit that it takes numbers to be in.
  Clock(const Column& column, Names& notes);

  /// Blank where the row has no time.
  double operator[](std::size_t row) const { return times_.numbers()[row] * unit_; }

  /// Whether the times are dates, and not counts of days.
  bool has_dates() const { return unit_ != seconds_a_day; }

  /// A day or an hour, where the times are whole ones apart, and otherwise a second.
  double tick() const;

  /// The start of the day typed into `setting`, as 2024-03-01, or as a day's number in a log of those.
  double start_of(std::string_view day, const std::string& setting) const;

 private:
  Column times_;
  double unit_ = 1;
};

}  // namespace assay::attribution
