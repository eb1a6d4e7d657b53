#include "core/import/typing/numeric_dates.h"

#include <algorithm>

#include "core/import/cells/calendar.h"

namespace assay::reading {
namespace {

constexpr double day_number_of_1970 = 25'569;

/// Passes over blanks, but is false if there is nothing else.
template <class Test>
bool all_numbers(std::span<const double> numbers, Test test) {
  return std::ranges::all_of(numbers, [&](double number) { return is_blank(number) || test(number); }) &&
         !std::ranges::all_of(numbers, is_blank);
}

double compact_date(double number) {
  if (number != std::floor(number) || !is_recent_year(std::floor(number / 10'000))) return blank;
  const auto digits = static_cast<int>(number);
  return midnight(digits / 10'000, digits / 100 % 100, digits % 100);
}

struct NumericDate {
  std::string_view description;
  double (*seconds)(double number);  ///< blank for a number that is not of this form
};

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
    {"a spreadsheet's day numbers",
     [](double days) {
       return days > 0 && days < 1e5 ? std::round((days - day_number_of_1970) * seconds_in_day) : blank;
     }},
    {"seconds since 1970", since_1970<1>},
    {"milliseconds since 1970", since_1970<1'000>},
    {"microseconds since 1970", since_1970<1'000'000>},
    {"nanoseconds since 1970", since_1970<1'000'000'000>}};

}  // namespace

bool are_compact_dates(std::span<const double> numbers) {
  return all_numbers(numbers, [](double number) { return !is_blank(compact_date(number)); });
}

bool are_day_numbers(std::span<const double> numbers) {
  return all_numbers(numbers, [](double number) { return number > 10'000 && number < 60'000; });
}

bool are_recent_day_numbers(std::span<const double> numbers) {
  constexpr std::size_t many = 10;
  constexpr double start_of_2000 = 36'526;
  constexpr double start_of_2036 = 49'675;
  const auto is_recent = [](double number) { return number >= start_of_2000 && number < start_of_2036; };
  return numbers.size() >= many && all_numbers(numbers, is_recent);
}

std::string_view convert_to_times(std::span<double> numbers) {
  // A few odd numbers, such as 0 for "never", must not change what all the others mean.
  const auto filled = std::ranges::count_if(numbers, [](double number) { return !is_blank(number); });
  const auto fits_most = [&](const NumericDate& form) {
    const auto fits = [&](double number) { return !is_blank(number) && !is_blank(form.seconds(number)); };
    return 2 * std::ranges::count_if(numbers, fits) > filled;
  };
  const NumericDate* form = std::find_if(std::begin(numeric_dates), std::end(numeric_dates) - 1, fits_most);
  for (double& number : numbers) number = is_blank(number) ? blank : form->seconds(number);
  return form->description;
}

}  // namespace assay::reading
