#include "core/import/typing/numeric_dates.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/import/cells/calendar.h"

namespace assay::reading {
namespace {

constexpr double day_number_of_1970 = 25'569;
constexpr double julian_day_of_1970 = 2'440'587.5;

/// Passes over blanks, but is false if there is nothing else.
template <class Test>
bool all_numbers(std::span<const double> numbers, Test test) {
  return std::ranges::all_of(numbers, [&](double number) { return is_blank(number) || test(number); }) &&
         !std::ranges::all_of(numbers, is_blank);
}

template <class Test>
bool most_numbers(std::span<const double> numbers, Test test) {
  const auto passes = [&](double number) { return !is_blank(number) && test(number); };
  return 2 * std::ranges::count_if(numbers, passes) > std::ssize(numbers) - std::ranges::count_if(numbers, is_blank);
}

double compact_date(double number) {
  if (number != std::floor(number) || !is_recent_year(std::floor(number / 10'000))) return blank;
  const auto digits = static_cast<int>(number);
  return midnight(digits / 10'000, digits / 100 % 100, digits % 100);
}

/// A date followed by the hour, minute and second, of which the number lacks the digits that `Padding` adds.
template <int Padding>
double compact_time(double number) {
  const double full = number * Padding;
  if (Padding > 1 && number != std::floor(number)) return blank;
  const double clock = std::fmod(full, 1e6);
  const double hour = std::floor(clock / 1e4);
  const double minute = std::floor(std::fmod(clock, 1e4) / 100);
  const double second = std::fmod(clock, 100);
  if (hour > 23 || minute > 59 || second >= 61) return blank;
  return compact_date((full - clock) / 1e6) + hour * 3600 + minute * 60 + second;
}

double ordinal_date(double number) {
  const double year = std::floor(number / 1000);
  const double time = compact_date(year * 10'000 + 101) + (number - year * 1000 - 1) * seconds_in_day;
  const bool is_in_year = !is_blank(time) && static_cast<int>(date_at(time).year()) == year;
  return is_in_year && number == std::floor(number) ? time : blank;
}

double day_number(double days) {
  return days > 0 && days < 1e5 ? std::round((days - day_number_of_1970) * seconds_in_day) : blank;
}

/// From about 1600 to 2400.
double julian_day(double days) {
  return days > 2.3e6 && days < 2.6e6 ? std::round((days - julian_day_of_1970) * seconds_in_day) : blank;
}

template <long long Per>
double since_1970(double number) {
  const double seconds = number / static_cast<double>(Per);
  return std::abs(seconds) < 1e11 ? seconds : blank;
}

/// The first that fits most of the numbers is taken.
constexpr NumericDate numeric_dates[] = {
    {"dates like 20240301", compact_date},
    {"months like 202403", [](double number) { return compact_date(number * 100 + 1); }},
    {"years", [](double number) { return compact_date(number * 10'000 + 101); }},
    {"hours like 2024030109", compact_time<10'000>},
    {"times like 202403010930", compact_time<100>},
    {"times like 20240301093000", compact_time<1>},
    {"times like 20240301093000000", [](double number) { return compact_time<1>(number / 1000); }},
    {"years and their days, like 2024061", ordinal_date},
    {"a spreadsheet's day numbers", day_number},
    {"Julian days", julian_day, true},
    {"seconds since 1970", since_1970<1>, true},
    {"milliseconds since 1970", since_1970<1'000>, true},
    {"microseconds since 1970", since_1970<1'000'000>, true},
    {"nanoseconds since 1970", since_1970<1'000'000'000>, true}};

bool is_date_word(const std::string& word) { return is_one_of(word, {"date", "day", "datum", "fecha", "dob"}); }

bool mentions_date(const std::string& name) { return std::ranges::any_of(letter_runs_of(name), is_date_word); }

/// Such as signup_date, created_at or Bestelldatum, but not sales_to_date or day_count.
bool heads_dates(const std::string& name) {
  const Names words = letter_runs_of(name);
  if (words.empty()) return false;
  const std::string& last = words.back();
  if (words.size() == 1 && is_one_of(last, {"day", "dob", "birthday", "month", "week"})) return true;
  const std::string before = words.size() > 1 ? words[words.size() - 2] : "";
  if (is_one_of(before, {"to", "per", "by", "on", "at", "since", "until"})) return false;
  if (is_one_of(last, {"at", "on"}))
    return before.ends_with("ed") ||
           is_one_of(before, {"sold", "paid", "sent", "bought", "born", "due", "seen", "left"});
  return is_one_of(last, {"date", "datetime", "timestamp", "birthdate"}) || last.ends_with("datum") ||
         is_one_of(words.front(), {"date", "fecha"});
}

/// Such as "created" or last_login, which might also head a count.
bool heads_events(const std::string& name) {
  const Names words = letter_runs_of(name);
  return !words.empty() &&
         is_one_of(words.back(), {"created", "updated", "modified", "placed", "joined", "registered", "started",
                                  "ended", "seen", "login", "signup", "expiry", "expires", "deadline", "when"});
}

/// From 2000 to 2035, where few measurements lie.
bool are_recent_day_numbers(std::span<const double> numbers) {
  constexpr double start_of_2000 = 36'526;
  constexpr double start_of_2036 = 49'675;
  return all_numbers(numbers, [](double number) { return number >= start_of_2000 && number < start_of_2036; });
}

/// Each could be a spreadsheet's count of days, and most would be dates in living memory.
bool are_day_numbers(std::span<const double> numbers) {
  constexpr double start_of_2100 = 73'051;
  return all_numbers(numbers, [](double number) { return number >= 0 && number <= start_of_2100; }) &&
         most_numbers(numbers, [](double number) { return number > 10'000 && number < 60'000; });
}

}  // namespace

bool are_plainly_dates(const std::string& name, std::span<const double> numbers) {
  const auto all_fit = [&](double (*seconds)(double)) {
    return all_numbers(numbers, [&](double number) { return !is_blank(seconds(number)); });
  };
  if (mentions_date(name) && all_fit(compact_date)) return true;
  if (heads_events(name) && are_recent_day_numbers(numbers)) return true;
  return heads_dates(name) &&
         (are_day_numbers(numbers) ||
          std::ranges::any_of(
              std::array{compact_date, compact_time<10'000>, compact_time<100>, compact_time<1>, julian_day}, all_fit));
}

bool may_be_day_numbers(const std::string& name, std::span<const double> numbers) {
  constexpr std::size_t many = 10;
  return (numbers.size() >= many && are_recent_day_numbers(numbers)) ||
         (mentions_date(name) && are_day_numbers(numbers));
}

const NumericDate& numeric_date_form(std::span<const double> numbers) {
  // A few odd numbers, such as 0 for "never", must not change what all the others mean.
  const auto fits_most = [&](const NumericDate& form) {
    return most_numbers(numbers, [&](double number) { return !is_blank(form.seconds(number)); });
  };
  return *std::find_if(std::begin(numeric_dates), std::end(numeric_dates) - 1, fits_most);
}

}  // namespace assay::reading
