#include "core/explore/tabulate/periods.h"

#include <chrono>
#include <set>

#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/explore/own_clocks.h"
#include "core/explore/sample.h"
#include "core/explore/tabulate/ranges.h"

namespace assay::explore {
namespace {

/// Periods of so many seconds or so many months, numbered from 1970.
struct Calendar {
  Grain grain;
  std::string_view noun;
  double seconds = 0;
  int months = 0;
  double origin = 0;

  double number_of(double time) const {
    if (months == 0) return std::floor((time - origin) / seconds);
    const std::chrono::year_month_day date = date_of(time);
    const int month = 12 * (static_cast<int>(date.year()) - 1970) + static_cast<int>(unsigned{date.month()}) - 1;
    return std::floor(static_cast<double>(month) / months);
  }

  double start_of(double period) const {
    if (months == 0) return origin + period * seconds;
    const auto month = std::chrono::year(1970) / 1 + std::chrono::months(static_cast<int>(period) * months);
    return seconds_a_day * static_cast<double>(std::chrono::sys_days(month / 1).time_since_epoch().count());
  }

  std::string name_of(double start) const {
    const std::chrono::year_month_day date = date_of(start);
    const auto year = static_cast<int>(date.year());
    const unsigned month = unsigned{date.month()} - 1;
    if (grain == Grain::Year) return std::to_string(year);
    if (grain == Grain::Quarter) return fmt::format("Q{} {}", month / 3 + 1, year);
    if (grain == Grain::Month) return fmt::format("{} {}", month_names[month].substr(0, 3), year);
    const std::string time = iso_time(start);
    const std::size_t clock = time.find('T');
    if (grain == Grain::Hour) return time.substr(0, clock) + " " + time.substr(clock + 1, 5);
    return (grain == Grain::Week ? "Week of " : "") + time.substr(0, clock);
  }

  static std::chrono::year_month_day date_of(double time) {
    return std::chrono::sys_days(std::chrono::days(static_cast<int>(std::floor(time / seconds_a_day))));
  }
};

constexpr std::array<Calendar, 6> calendars{{
    {.grain = Grain::Hour, .noun = "hour", .seconds = 3'600},
    {.grain = Grain::Day, .noun = "day", .seconds = seconds_a_day},
    {.grain = Grain::Week, .noun = "week", .seconds = 7 * seconds_a_day, .origin = 4 * seconds_a_day},
    {.grain = Grain::Month, .noun = "month", .months = 1},
    {.grain = Grain::Quarter, .noun = "quarter", .months = 3},
    {.grain = Grain::Year, .noun = "year", .months = 12},
}};

/// The shortest that gives few enough periods, most of which have rows: monthly figures are not shown by the week.
const Calendar* fitting_calendar(const Column& times, double low, double high, std::size_t most) {
  const Rows sample = sample_of(times.size(), 5'000);
  for (const Calendar& calendar : calendars) {
    const double count = calendar.number_of(high) - calendar.number_of(low) + 1;
    if (count > static_cast<double>(most)) continue;
    if (calendar.grain == Grain::Hour && comes_in_whole(times.numbers(), seconds_a_day)) continue;
    std::set<double> filled;
    for (const Row row : sample) {
      const double time = times.numbers()[row];
      if (time >= low && time <= high) filled.insert(calendar.number_of(time));
    }
    if (static_cast<double>(filled.size()) >= 0.6 * count || calendar.grain == Grain::Year) return &calendar;
  }
  return nullptr;
}

/// The first or last period, where the data stops short of its end by more than the gap between its last two times.
Names partial_periods(const Column& times, const Extremes& ends, std::span<const double> edges, const Names& names) {
  if (names.size() < 2) return {};
  const auto [second, last_but_one, has_blanks] =
      extremes_of(times, std::nextafter(ends.min, HUGE_VAL), std::nextafter(ends.max, -HUGE_VAL));
  const double leeway = 0.11 * (edges[1] - edges[0]);
  Names partial;
  if (ends.min - (second - ends.min) > edges.front() + leeway) partial.push_back(names.front());
  if (ends.max + (ends.max - last_but_one) < edges.back() - leeway) partial.push_back(names.back());
  return partial;
}

}  // namespace

Classes period_classes(const Column& times, const ClassChoices& choices) {
  const Column local = on_own_clocks(times);
  const Extremes ends = extremes_of(local);
  if (is_blank(ends.min)) return value_classes(local, choices);
  const auto [low, high] = bulk_of(local, ends);
  constexpr double calendar_reach = 2.6e11;
  const Calendar* calendar = nullptr;
  if (std::max(-low, high) < calendar_reach) {
    calendar = choices.grain == Grain::Automatic ? fitting_calendar(local, low, high, choices.most_periods)
                                                 : &item_with(calendars, choices.grain, &Calendar::grain);
  }
  if (!calendar) return range_classes(local, {.most_ranges = choices.most_ranges, .cut = Cut::EqualCounts});

  const double first = calendar->number_of(low);
  const auto count = static_cast<std::size_t>(calendar->number_of(high) - first) + 1;
  if (count > most_classes) {
    refuse_setting("grain", "{} spans {}, which is too many to show. Choose a longer period.", in_quotes(times.name()),
                   counted(count, calendar->noun));
  }
  ClassLabels labels{.period = std::string(calendar->noun)};
  std::vector<double> edges{calendar->start_of(first)};
  for (std::size_t i = 1; i <= count; ++i) {
    labels.names.push_back(calendar->name_of(edges.back()));
    labels.positions.push_back(edges.back());
    edges.push_back(calendar->start_of(first + static_cast<double>(i)));
  }
  labels.partial = partial_periods(local, ends, edges, labels.names);
  return classes_between(local, ends, edges, std::move(labels));
}

}  // namespace assay::explore
