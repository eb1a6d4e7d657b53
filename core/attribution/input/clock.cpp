#include "core/attribution/input/clock.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

/// From 20240301; blank for a number that is no such date.
double seconds_of_digits(double digits) {
  namespace time = std::chrono;
  if (!(digits >= 19'000'101 && digits <= 29'991'231) || digits != std::floor(digits)) return blank;
  const auto whole = static_cast<unsigned>(digits);
  const time::year_month_day date(time::year(static_cast<int>(whole / 10'000)), time::month(whole / 100 % 100),
                                  time::day(whole % 100));
  return date.ok() ? static_cast<double>(time::sys_days(date).time_since_epoch().count()) * seconds_a_day : blank;
}

struct TimeUnit {
  double from;  ///< the size from which numbers are in this unit
  double seconds;
  std::string_view name;
};

constexpr std::array<TimeUnit, 5> time_units = {{{1e17, 1e-9, "nanoseconds"},
                                                 {1e14, 1e-6, "microseconds"},
                                                 {1e11, 1e-3, "milliseconds"},
                                                 {1e5, 1, "seconds"},
                                                 {0, seconds_a_day, "days"}}};

}  // namespace

Clock::Clock(const Column& column, Names& notes) : times_(column) {
  if (column.is_category()) {
    refuse_setting("time", "The column {} must hold dates or numbers, but it holds text: {}.", in_quotes(column.name()),
                   quoted_list(column.levels(), 3));
  }
  if (column.type() == ColumnType::DateTime) return;

  const auto numbers = column.numbers();
  std::string_view reading = "dates, as in 20240301";
  if (std::ranges::all_of(numbers, [](double each) { return is_blank(each) || !is_blank(seconds_of_digits(each)); })) {
    std::vector<double> seconds(numbers.size());
    std::ranges::transform(numbers, seconds.begin(), seconds_of_digits);
    times_ = Column::of_times(column.name(), std::move(seconds));
  } else {
    double largest = 0;
    for (const double number : numbers) largest = std::max(largest, std::abs(number));
    if (largest > 1e20) {
      refuse_setting("time", "The numbers in {} are too large to be times.", in_quotes(column.name()));
    }
    const TimeUnit& unit =
        *std::ranges::find_if(time_units, [&](const TimeUnit& each) { return largest >= each.from; });
    unit_ = unit.seconds;
    reading = unit.name;
  }
  notes.push_back(fmt::format("The numbers in {} are read as {}.", in_quotes(column.name()), reading));
}

double Clock::tick() const {
  constexpr double seconds_an_hour = 3600;
  double first = blank;
  double tick = seconds_a_day;
  for (std::size_t row = 0; row < times_.size(); ++row) {
    const double time = times_.local_time(row) * unit_;
    if (is_blank(first)) first = time;
    if (is_blank(time) || std::fmod(time - first, tick) == 0) continue;
    if (std::fmod(time - first, seconds_an_hour) != 0) return 1;
    tick = seconds_an_hour;
  }
  return tick;
}

double Clock::start_of(std::string_view day, const std::string& setting) const {
  const bool is_numbered = !has_dates();
  std::string digits(trimmed(day));
  if (!is_numbered) std::erase(digits, '-');
  int number = 0;
  const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  const double seconds = is_numbered ? number * seconds_a_day : seconds_of_digits(number);
  if (fault != std::errc() || end != digits.data() + digits.size() || is_blank(seconds)) {
    refuse_setting(setting, "{} is not a day. Write it as {}.", in_quotes(day),
                   is_numbered ? "a whole number, like the times in the log" : "year, month and day: 2024-03-01");
  }
  return seconds;
}

}  // namespace assay::attribution
