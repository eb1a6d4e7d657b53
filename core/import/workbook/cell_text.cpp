#include "core/import/workbook/cell_text.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/cells/calendar.h"

namespace assay::reading {
namespace {

using Shows = NumberFormat::Shows;

constexpr std::string_view fraction_mark = "e-0";
constexpr std::size_t fraction_suffix = 6;  // "e-0003"

std::string number_text(double number, std::size_t digits) {
  if (number == std::floor(number)) {
    return digits <= 1 && std::abs(number) < 1e15 ? fmt::format_int(static_cast<long long>(number)).str()
                                                  : fmt::format("{:0{}.0f}", number + 0.0, digits);
  }
  // Spreadsheets keep 15 digits, so 0.1 + 0.2 is 0.3 there.
  std::array<char, 32> buffer;
  char* const end = std::to_chars(buffer.begin(), buffer.end(), number, std::chars_format::scientific, 14).ptr;
  char* const mark = std::find(buffer.begin(), end, 'e');
  int exponent = 0;
  std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, exponent);
  const std::string_view mantissa(buffer.begin(), mark);
  std::string text(mantissa.substr(0, mantissa.find_last_not_of('0') + 1));
  const int decimals = static_cast<int>(text.size() - text.find('.')) - 1 - exponent;
  if (decimals <= 0) return number_text(std::round(number), digits);
  std::erase(text, '.');
  text += fraction_mark;
  for (const int place : {100, 10, 1}) text += static_cast<char>('0' + decimals / place % 10);
  return text;
}

std::string clock_text(double days) {
  const auto milliseconds = std::llround(std::abs(days) * seconds_in_day * 1000);
  const auto seconds = milliseconds / 1000;
  return fmt::format("{}{:02}:{:02}:{:02}{}", days < 0 ? "-" : "", seconds / 3600, seconds / 60 % 60, seconds % 60,
                     milliseconds % 1000 == 0 ? "" : fmt::format(".{:03}", milliseconds % 1000));
}

std::string date_text(double days, DateSystem dates) {
  // The 1900 system counts a 29 February in that year, which had none.
  const double day_zero =
      dates == DateSystem::From1904 ? midnight(1904, 1, 1) : midnight(1899, 12, days > 0 && days < 61 ? 31 : 30);
  const double seconds = day_zero + std::round(days * seconds_in_day * 1000) / 1000;
  std::string text = iso_time(seconds);
  text.pop_back();  // a workbook's times are in no zone
  if (text.ends_with("T00:00:00")) text.erase(text.find('T'));
  return text;
}

/// Without its literal text, colours and conditions, and in lower case. Elapsed time, as in [h], is left as "[".
std::string bare_code(std::string_view code) {
  std::string bare;
  for (std::size_t i = 0; i < code.size() && code[i] != ';'; ++i) {
    if (code[i] == '"' || code[i] == '[') {
      const std::size_t end = std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
      const std::string_view inside = code.substr(i + 1, end - i - 1);
      if (code[i] == '[' && !inside.empty() && inside.find_first_not_of("hmsHMS") == std::string_view::npos)
        bare += '[';
      i = end;
    } else if (code[i] == '\\' || code[i] == '_' || code[i] == '*') {
      ++i;
    } else {
      bare += code[i];
    }
  }
  return ascii_lower(bare);
}

}  // namespace

NumberFormat format_of_code(std::string_view code) {
  const std::string bare = bare_code(code);
  const auto has = [&](std::string_view letters) { return bare.find_first_of(letters) != std::string::npos; };
  if (bare.size() > 1 && code == std::string(bare.size(), '0')) return {.digits = bare.size()};
  if (has("[")) return {Shows::Duration};
  // A letter beside the digits of a number is a unit, as in 0 d, but seconds may have decimals.
  const bool has_digits = has("#?") || (has("0") && bare.find("s.0") == std::string::npos);
  if (has_digits || bare.starts_with("general") || bare.starts_with("standard")) return {};
  if (has("dy") || (has("m") && !has("hs"))) return {Shows::Date};
  return {has("hs") ? Shows::Time : Shows::Number};
}

NumberFormat built_in_format(std::size_t id) {
  const auto is_within = [&](std::size_t first, std::size_t last) { return id >= first && id <= last; };
  if (id == 46 || id == 79) return {Shows::Duration};
  if (is_within(18, 21) || is_within(32, 33) || is_within(45, 47) || is_within(75, 76) || id == 78 || id == 80)
    return {Shows::Time};
  return {is_within(14, 22) || is_within(27, 36) || is_within(50, 58) || is_within(71, 81) ? Shows::Date
                                                                                           : Shows::Number};
}

std::string cell_text(double number, NumberFormat format, DateSystem dates) {
  constexpr double first_day = -690'000;
  constexpr double last_day = 2'957'000;  // the years 10 and 9996
  if (!std::isfinite(number)) return "#NUM!";
  if (format.shows == Shows::Number || number < first_day || number > last_day)
    return number_text(number, format.digits);
  const bool is_clock = format.shows == Shows::Duration || (format.shows == Shows::Time && number < 61);
  return is_clock ? clock_text(number) : date_text(number, dates);
}

std::optional<double> stored_fraction(std::string_view text) {
  if (text.size() <= fraction_suffix || !text.substr(text.size() - fraction_suffix).starts_with(fraction_mark))
    return std::nullopt;
  return written_number(text);
}

std::optional<double> written_number(std::string_view text) {
  text = trimmed(text);
  double number = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  return fault == std::errc() && end == text.data() + text.size() && std::isfinite(number) ? std::optional(number)
                                                                                           : std::nullopt;
}

}  // namespace assay::reading
