#include "core/forecast/input/times.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <regex>

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"

namespace assay::forecast {
namespace {

/// Blank for anything but a year with its quarter, month or ISO week, in either order.
double written_period(const std::string& text) {
  static const std::regex year_first(R"((?:fy)?(\d{4})[-/ .]*([a-z]*)[-/ .]*(\d{0,2}))");
  static const std::regex year_last(R"(([a-z]*)[-/ .]*(\d{0,2})[-/ .,]+(?:fy)?(\d{4}))");
  constexpr std::array months = {"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"};
  constexpr std::size_t longest = 24;
  const std::string lower = ascii_lower(trimmed(text));
  std::smatch parts;
  if (lower.size() > longest) return blank;
  const bool is_first = std::regex_match(lower, parts, year_first);
  if (!is_first && !std::regex_match(lower, parts, year_last)) return blank;
  const int january = 12 * (std::stoi(parts[is_first ? 1 : 3]) - 1970);
  const std::string word = parts[is_first ? 2 : 1];
  const int number = std::stoi("0" + parts[is_first ? 3 : 2].str());
  const auto named = std::ranges::find(months, word.substr(0, 3));
  if (number == 0)
    return named == months.end() ? blank : month_start(january + static_cast<int>(named - months.begin()));
  if (word == "q" && number <= 4) return month_start(january + 3 * (number - 1));
  if (is_one_of(word, {"", "m"}) && number <= 12) return month_start(january + number - 1);
  if (!is_one_of(word, {"w", "wk", "week"}) || number > 53) return blank;
  // The first week is the one with 4 January, and 1970 began on a Thursday.
  const double fourth = month_start(january) / day_seconds + 3;
  return day_seconds * (7 * (std::floor((fourth + 3) / 7) + number - 1) - 3);
}

std::vector<double> written_periods(const Column& column) {
  std::vector<double> by_level;
  for (const std::string& level : column.levels()) {
    by_level.push_back(written_period(level));
    if (is_blank(by_level.back())) {
      refuse_setting("time", "{} holds text, such as {}, but a forecast needs dates or numbered periods.",
                     in_quotes(column.name()), in_quotes(level));
    }
  }
  std::vector<double> times;
  for (const Code code : column.codes())
    times.push_back(code == blank_code ? blank : by_level[static_cast<std::size_t>(code)]);
  return times;
}

/// The date that 202403 or 20240315 stands for, or blank.
double packed_date(double number) {
  if (number != std::round(number) || number < 190'001 || number > 21'001'231) return blank;
  const auto digits = static_cast<int>(number < 1e6 ? 100 * number + 1 : number);
  const int month = digits / 100 % 100;
  const int day = digits % 100;
  if (digits < 19'000'101 || digits > 21'001'231 || month < 1 || month > 12 || day < 1 || day > 31) return blank;
  return month_start(12 * (digits / 10'000 - 1970) + month - 1) + (day - 1) * day_seconds;
}

void blank_strays(std::vector<double>& times, const std::string& name, Names& notes) {
  const std::vector<double> distinct = distinct_times(times);
  if (distinct.size() < 20) return;
  const std::size_t few = std::max<std::size_t>(1, distinct.size() / 50);
  const double span = distinct[distinct.size() - 1 - few] - distinct[few];
  double first = distinct.front();
  double last = distinct.back();
  for (std::size_t i = 0, j = distinct.size() - 1; i < few; ++i, --j) {
    if (distinct[i + 1] - distinct[i] > span) first = distinct[i + 1];
    if (distinct[j] - distinct[j - 1] > span) last = distinct[j - 1];
  }
  std::size_t strays = 0;
  for (double& time : times) {
    if (!(time < first || time > last)) continue;
    time = blank;
    ++strays;
  }
  if (strays > 0)
    notes.push_back(
        fmt::format("Set aside: {} whose {} lies far from all the others.", counted(strays, "row"), in_quotes(name)));
}

}  // namespace

int month_of(double seconds) {
  using namespace std::chrono;
  const year_month_day date(sys_days(days(static_cast<int>(std::floor(seconds / day_seconds)))));
  return 12 * (static_cast<int>(date.year()) - 1970) + static_cast<int>(static_cast<unsigned>(date.month())) - 1;
}

double month_start(int month) {
  using namespace std::chrono;
  const sys_days first((year(1970) / January + months(month)) / 1);
  return day_seconds * static_cast<double>(first.time_since_epoch().count());
}

std::vector<double> distinct_times(std::vector<double> times) {
  std::erase_if(times, is_blank);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

Times read_times(const Column& column, Names& notes) {
  Times times;
  if (column.is_category()) times.of_row = written_periods(column);
  for (std::size_t row = 0; row < column.numbers().size(); ++row) times.of_row.push_back(column.local_time(row));
  if (column.type() == ColumnType::Number) {
    times.are_dates =
        std::ranges::all_of(times.of_row, [](double time) { return is_blank(time) || !is_blank(packed_date(time)); });
    if (times.are_dates) std::ranges::transform(times.of_row, times.of_row.begin(), packed_date);
  }
  if (const auto blanks = static_cast<std::size_t>(std::ranges::count_if(times.of_row, is_blank)); blanks > 0) {
    notes.push_back(fmt::format("Set aside: {} without {}.", counted(blanks, "row"), in_quotes(column.name())));
  }
  blank_strays(times.of_row, column.name(), notes);
  return times;
}

}  // namespace assay::forecast
