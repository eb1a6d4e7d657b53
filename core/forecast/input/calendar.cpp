#include "core/forecast/input/calendar.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::forecast {
namespace {

constexpr double most_periods = 500'000;
constexpr double epoch_monday = -3 * day_seconds;

int months_in(Grain grain) {
  if (grain == Grain::Month) return 1;
  if (grain == Grain::Quarter) return 3;
  return grain == Grain::Year ? 12 : 0;
}

double seconds_in(Grain grain) {
  if (grain == Grain::Hour) return hour_seconds;
  return grain == Grain::Day ? day_seconds : 7 * day_seconds;
}

std::int64_t grain_number(Grain grain, double time) {
  const int months = months_in(grain);
  return static_cast<std::int64_t>(std::floor(months > 0 ? static_cast<double>(month_of(time)) / months
                                                         : (time - epoch_monday) / seconds_in(grain)));
}

double grain_start(Grain grain, std::int64_t number) {
  const int months = months_in(grain);
  return months > 0 ? month_start(static_cast<int>(number) * months)
                    : epoch_monday + static_cast<double>(number) * seconds_in(grain);
}

std::size_t modulo(std::int64_t number, std::int64_t by) { return static_cast<std::size_t>((number % by + by) % by); }

/// How the times fall on one grain.
struct Occupancy {
  Grain grain = Grain::Day;
  std::vector<std::int64_t> numbers;  ///< of the grains that have a time
  std::int64_t stride = 1;
  std::array<bool, 24> open_hours{};
  std::array<bool, 7> open_days{};

  std::size_t hour_of(std::int64_t number) const { return grain == Grain::Hour ? modulo(number, 24) : 0; }
  std::size_t day_of(std::int64_t number) const {
    return months_in(grain) > 0 ? 0 : modulo(grain_number(Grain::Day, grain_start(grain, number)), 7);
  }
  bool is_open(std::int64_t number) const { return open_hours[hour_of(number)] && open_days[day_of(number)]; }
  std::uint32_t hours() const { return static_cast<std::uint32_t>(std::ranges::count(open_hours, true)); }
  std::uint32_t days() const { return static_cast<std::uint32_t>(std::ranges::count(open_days, true)); }
  double length() const {
    return static_cast<double>(numbers.back() - numbers.front()) / static_cast<double>(stride) + 1;
  }

  /// The share of the open periods that have a time.
  double density() const {
    double open = length();
    if (grain == Grain::Hour) open *= hours() * static_cast<double>(stride) / 24;
    if (grain == Grain::Hour || grain == Grain::Day) open *= days() / 7.0;
    return static_cast<double>(numbers.size()) / open;
  }
};

Occupancy occupancy_of(std::span<const double> distinct, Grain grain) {
  Occupancy found{.grain = grain};
  std::int64_t stride = 0;
  for (const double time : distinct) {
    const std::int64_t number = grain_number(grain, time);
    if (!found.numbers.empty() && found.numbers.back() == number) continue;
    if (!found.numbers.empty()) stride = std::gcd(stride, number - found.numbers.back());
    found.numbers.push_back(number);
    found.open_hours[found.hour_of(number)] = true;
    found.open_days[found.day_of(number)] = true;
  }
  const bool may_stride = grain == Grain::Year ||
                          (grain == Grain::Hour && stride < 24 && stride > 0 && 24 % stride == 0) ||
                          (grain == Grain::Week && stride <= 4) || (grain == Grain::Quarter && stride == 2);
  if (may_stride && stride > 1) found.stride = stride;
  // A weekday can be missing by chance from a short stretch, and weekly rows are no days with six closed.
  const bool has_weekdays = grain == Grain::Hour || grain == Grain::Day;
  if (has_weekdays && (distinct.back() - distinct.front() < 13 * day_seconds || found.days() < 3))
    found.open_days.fill(true);
  return found;
}

/// Readings come a round number of minutes apart. Transactions are taken by the hour only while there are few days.
bool suits_hours(std::span<const double> distinct, const Occupancy& hours) {
  const auto on_round_minutes =
      std::ranges::count_if(distinct, [&](double time) { return std::fmod(time - distinct.front(), 300) == 0; });
  const bool has_hours = static_cast<double>(hours.numbers.size()) >=
                         1.9 * static_cast<double>(occupancy_of(distinct, Grain::Day).numbers.size());
  return has_hours &&
         (10 * on_round_minutes >= 9 * std::ssize(distinct) || distinct.back() - distinct.front() < 21 * day_seconds);
}

/// A few dates a month apart can fall in every fourth week, but not on one weekday.
bool are_months(std::span<const double> distinct, const Occupancy& found) {
  const auto is_on_first_weekday = [&](double time) {
    return modulo(grain_number(Grain::Day, time) - grain_number(Grain::Day, distinct.front()), 7) == 0;
  };
  return found.grain == Grain::Week && found.stride == 4 && !std::ranges::all_of(distinct, is_on_first_weekday) &&
         occupancy_of(distinct, Grain::Month).numbers.size() == distinct.size();
}

Occupancy finest_occupancy(std::span<const double> distinct) {
  constexpr double least_density = 0.6;
  for (const Grain grain : {Grain::Hour, Grain::Day, Grain::Week, Grain::Month, Grain::Quarter}) {
    Occupancy found = occupancy_of(distinct, grain);
    if (are_months(distinct, found)) continue;
    // A long hole lowers the density, but leaves most neighbours next to each other.
    std::size_t adjacent = 0;
    for (std::size_t i = 1; i < found.numbers.size(); ++i)
      adjacent += found.numbers[i] - found.numbers[i - 1] == found.stride;
    const bool is_dense = found.density() >= least_density || 10 * adjacent >= 7 * found.numbers.size();
    if (is_dense && (grain != Grain::Hour || suits_hours(distinct, found))) return found;
  }
  return occupancy_of(distinct, Grain::Year);
}

/// The time in another period that is placed like the last of the `distinct` ones in its own, such as a month's end.
double placed_like(std::span<const double> distinct, Grain grain, double start) {
  const double last = distinct.back();
  const double last_start = grain_start(grain, grain_number(grain, last));
  if (months_in(grain) == 0) return start + last - last_start;
  const int month = month_of(start) + month_of(last) - month_of(last_start);
  const double last_day = month_start(month + 1) - day_seconds;
  const bool ends_months =
      std::ranges::all_of(distinct.last(2), [](double time) { return month_of(time + day_seconds) > month_of(time); });
  return ends_months ? last_day : std::min(last_day, month_start(month) + last - month_start(month_of(last)));
}

void add_cycles(Calendar& calendar, const Occupancy& occupancy) {
  const auto add = [&](std::uint32_t length) {
    if (length > calendar.season()) calendar.cycles.push_back(length);
  };
  const int months = months_in(calendar.grain);
  if (months > 0) add(12 / (static_cast<std::uint32_t>(months) * calendar.stride));
  if (calendar.grain == Grain::Week) add(52 / calendar.stride);
  if (calendar.grain == Grain::Hour) add(occupancy.hours());
  const bool has_weeks = calendar.grain == Grain::Day ||
                         (calendar.grain == Grain::Hour && occupancy.length() * calendar.stride >= 21 * 24);
  if (has_weeks) add(occupancy.hours() * occupancy.days());
  calendar.has_year = months == 0;
}

void refuse_too_many(double periods) {
  if (periods > most_periods) {
    refuse_setting("grain", "The rows span {} periods, which is too many. Choose a longer period.",
                   in_words(periods, NumberStyle::Count));
  }
}

Timetable numbered_timetable(std::span<const double> distinct, std::size_t ahead) {
  std::vector<double> steps(distinct.size());
  std::adjacent_difference(distinct.begin(), distinct.end(), steps.begin());
  std::sort(steps.begin() + 1, steps.end());
  const double step = steps[1 + (steps.size() - 2) / 4];
  const double count = std::round((distinct.back() - distinct.front()) / step) + 1;
  refuse_too_many(count);
  const bool are_years = step == 1 && distinct.front() >= 1'600 && distinct.back() <= 2'200;
  Timetable timetable{.calendar = {.grain = are_years ? Grain::Year : Grain::Step, .has_dates = false}};
  for (double period = 0; period < count + static_cast<double>(ahead); ++period) {
    timetable.calendar.times.push_back(distinct.front() + period * step);
    timetable.starts.push_back(timetable.calendar.times.back() - step / 2);
    timetable.ends.push_back(timetable.starts.back() + step);
  }
  return timetable;
}

}  // namespace

std::string Calendar::period_word() const {
  if (grain == Grain::Week && stride == 2) return "fortnight";
  if (grain == Grain::Step || stride > 1) return "period";
  return choice_for(item_with(settings_schema().fields(), "grain", &Field::key).choices, grain).key;
}

std::string Calendar::period_name(std::size_t period) const {
  const double time = times[period];
  if (!has_dates) return fmt::format("{:.12g}", time);
  const std::string date = in_words(time, NumberStyle::Date);
  return months_in(grain) > 0 ? date.substr(0, grain == Grain::Year ? 4 : 7) : date;
}

std::size_t Timetable::period_of(double time) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(starts, time) - starts.begin()) - 1;
}

Timetable make_timetable(std::span<const double> distinct, bool are_dates, std::optional<Grain> grain,
                         std::size_t ahead) {
  constexpr double least_density = 0.2;
  if (distinct.size() < 3) refuse_setting("time", "A forecast needs rows from at least three different times.");
  if (!are_dates) return numbered_timetable(distinct, ahead);
  const Occupancy occupancy = grain ? occupancy_of(distinct, *grain) : finest_occupancy(distinct);
  refuse_too_many(occupancy.length());
  if (grain && (occupancy.density() < least_density || (grain == Grain::Hour && occupancy.hours() == 1))) {
    throw Refusal("The dates lie further apart than the period that was chosen, so most periods would be empty.",
                  "grain", {{"Use the dates' own period", {{"grain", Value()}}}});
  }
  Timetable timetable{.calendar = {.grain = occupancy.grain, .stride = static_cast<std::uint32_t>(occupancy.stride)},
                      .pools_times = 2 * distinct.size() >= 3 * occupancy.numbers.size()};
  for (std::int64_t number = occupancy.numbers.front(); ahead > 0; number += occupancy.stride) {
    if (!occupancy.is_open(number)) continue;
    const double start = grain_start(occupancy.grain, number);
    timetable.starts.push_back(start);
    timetable.ends.push_back(grain_start(occupancy.grain, number + occupancy.stride));
    timetable.calendar.times.push_back(timetable.pools_times ? start : placed_like(distinct, occupancy.grain, start));
    ahead -= number > occupancy.numbers.back();
  }
  add_cycles(timetable.calendar, occupancy);
  return timetable;
}

}  // namespace assay::forecast
