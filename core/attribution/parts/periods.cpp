#include "core/attribution/parts/periods.h"

#include <chrono>

#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

struct DaySpan {
  std::string name;
  int first = 0;
  int end = 0;
};

DaySpan numbered_span(int day, PeriodLength length) {
  const auto days = static_cast<int>(days_in(length));
  const int first = static_cast<int>(std::floor(static_cast<double>(day) / days)) * days;
  return {fmt::format("Days {} to {}", first, first + days - 1), first, first + days};
}

DaySpan calendar_span(int day, PeriodLength length) {
  namespace time = std::chrono;
  const time::sys_days date{time::days(day)};
  const auto number_of = [](time::sys_days each) { return static_cast<int>(each.time_since_epoch().count()); };
  if (length == PeriodLength::Week) {
    const int monday = number_of(date - (time::weekday(date) - time::Monday));
    return {"Week of " + in_words(monday * seconds_a_day, NumberStyle::Date), monday, monday + 7};
  }
  const time::year_month_day civil(date);
  const unsigned months = length == PeriodLength::Month ? 1 : 3;
  const unsigned index = (static_cast<unsigned>(civil.month()) - 1) / months;
  const time::year_month_day first = civil.year() / time::month(index * months + 1) / 1;
  const int year = static_cast<int>(civil.year());
  return {months == 1 ? fmt::format("{}-{:02}", year, index + 1) : fmt::format("{} Q{}", year, index + 1),
          number_of(first), number_of(first + time::months(months))};
}

PeriodLength length_for(double days) {
  if (days <= 120) return PeriodLength::Week;
  return days <= 1100 ? PeriodLength::Month : PeriodLength::Quarter;
}

}  // namespace

Periods::Periods(const Timeline& timeline, std::optional<PeriodLength> length) {
  if (is_blank(timeline.first)) return;
  constexpr double farthest_day = 400'000;  // beyond the year 3000
  if (std::max(-timeline.first_day(), timeline.end_day()) > farthest_day) {
    if (length) refuse_setting("period", "The log's times lie too far apart to be cut into periods.");
    return;
  }
  length_ = length.value_or(length_for(timeline.days()));
  first_day_ = timeline.first_day();
  const auto first = static_cast<int>(first_day_);
  const auto end = static_cast<int>(timeline.end_day());
  for (int day = first; day < end;) {
    DaySpan span = timeline.has_dates ? calendar_span(day, length_) : numbered_span(day, length_);
    for (; day < std::min(span.end, end); ++day) of_day_.push_back(static_cast<std::uint32_t>(periods_.size()));
    periods_.push_back({std::move(span.name), span.first < first || span.end > end});
  }
}

}  // namespace assay::attribution
