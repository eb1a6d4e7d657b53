#include "core/base/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>

#include "core/base/currency.h"

namespace assay {
namespace {

constexpr std::string_view dash = "–";
constexpr std::string_view minus = "−";

std::string fixed(double number, int decimals, bool show_plus = false) {
  const double size = std::abs(number);
  const bool extreme = size >= 1e15 || decimals > 8;
  std::string digits = extreme ? fmt::format("{:.3g}", size) : fmt::format("{:.{}f}", size, decimals);
  if (!extreme) {
    for (std::size_t end = std::min(digits.find('.'), digits.size()); end > 3; end -= 3) digits.insert(end - 3, ",");
  }
  if (digits.find_first_of("123456789") == std::string::npos) return digits;
  return fmt::format("{}{}", number < 0 ? minus : show_plus ? "+" : "", digits);
}

int decimals_for(double number, int significant) {
  if (number == 0) return 0;
  // 0.09997 rounds up to 0.100, which has a decimal less than its neighbours below.
  const double size = std::abs(number) / (1 - 0.5 * std::pow(10.0, -significant));
  return std::max(0, significant - 1 - static_cast<int>(std::floor(std::log10(std::min(size, 1e300)))));
}

int plain_decimals(double number) { return number == std::round(number) ? 0 : decimals_for(number, 3); }

/// One decimal, or more for a share too small to show with one.
int percent_decimals(double percent) {
  return std::abs(percent) < 1e-3 ? 0 : std::clamp(decimals_for(percent, 2), 1, 3);
}

int money_decimals(double amount) { return std::abs(amount) >= 99.995 ? 0 : std::clamp(decimals_for(amount, 2), 2, 4); }

std::string date_in_words(double seconds) {
  std::string text = iso_time(seconds);
  if (text.ends_with("T00:00:00Z")) return text.substr(0, text.find('T'));
  std::ranges::replace(text, 'T', ' ');
  if (text.ends_with('Z')) text.pop_back();
  return text;
}

bool is_in_percent(NumberStyle style) { return style == NumberStyle::Percent || style == NumberStyle::Points; }

int usual_decimals(double number, NumberStyle style) {
  switch (style) {
    case NumberStyle::Count:
      return std::abs(number) < 10 && number != std::round(number) ? 1 : 0;
    case NumberStyle::Percent:
    case NumberStyle::Points:
      return number == 1 && style == NumberStyle::Percent ? 0 : percent_decimals(100 * number);
    case NumberStyle::Money:
      return money_decimals(number);
    default:
      return plain_decimals(number);
  }
}

/// Negative `decimals` round to tens, hundreds and so on.
std::string with_decimals(double number, int decimals, NumberStyle style) {
  if (!std::isfinite(number)) return std::string(dash);
  if (style == NumberStyle::Date) return date_in_words(number);
  if (is_in_percent(style)) number *= 100;
  if (const double step = std::pow(10.0, -decimals); decimals < 0) number = std::round(number / step) * step;
  const std::string digits =
      fixed(number, std::max(decimals, 0), style == NumberStyle::Points || style == NumberStyle::Signed);
  if (style == NumberStyle::Money) return with_currency(digits);
  return digits + (style == NumberStyle::Percent ? "%" : style == NumberStyle::Points ? " pts" : "");
}

/// `number`, which is the value or an end of `estimate`, to two digits of the interval's width. A lopsided interval
/// goes by its shorter side.
std::string part_in_words(double number, const Estimate& estimate, NumberStyle style) {
  const double below = estimate.value - estimate.low;
  const double above = estimate.high - estimate.value;
  const double side = below > 0 && above > 0 ? std::min(below, above) : (estimate.high - estimate.low) / 2;
  if (!std::isfinite(number) || !std::isfinite(side) || !(side > 0)) return in_words(number, style);
  const auto place_of = [&](double size) {
    return -static_cast<int>(std::floor(std::log10(size * (is_in_percent(style) ? 100 : 1)) + 1e-9));
  };
  int most = 0;
  for (const double part : {estimate.value, estimate.low, estimate.high}) {
    if (std::isfinite(part)) most = std::max(most, usual_decimals(part, style));
  }
  int decimals = std::min(place_of(2 * side) + 1, most);
  if (style == NumberStyle::Money && decimals == 1) decimals = 2;
  // Which side of zero an end lies on decides the verdict, so a small one keeps its first digit.
  if (number != 0 && place_of(2 * std::abs(number)) > decimals && place_of(std::abs(number)) <= decimals + 3)
    decimals = place_of(std::abs(number));
  return with_decimals(number, decimals, style);
}

}  // namespace

std::string in_words(double number, NumberStyle style) {
  return with_decimals(number, std::isfinite(number) ? usual_decimals(number, style) : 0, style);
}

std::string value_in_words(const Estimate& estimate, NumberStyle style) {
  return part_in_words(estimate.value, estimate, style);
}

std::string interval_in_words(const Estimate& estimate, NumberStyle style) {
  if (is_blank(estimate.low) || is_blank(estimate.high)) return {};
  std::string low = part_in_words(estimate.low, estimate, style);
  std::string high = part_in_words(estimate.high, estimate, style);
  if (style == NumberStyle::Points) {
    for (std::string* end : {&low, &high}) *end = end->substr(0, end->find(' '));
  }
  return fmt::format("{} to {}", low, high);
}

std::string in_words(const Estimate& estimate, NumberStyle style) {
  const std::string value = value_in_words(estimate, style);
  const std::string interval = interval_in_words(estimate, style);
  return interval.empty() ? value : fmt::format("{} ({})", value, interval);
}

std::string p_in_words(double p_value) {
  if (p_value < 0.001) return "p < 0.001";
  return p_value > 0.99 ? "p > 0.99" : fmt::format("p = {:.2g}", p_value);
}

std::string counted(std::size_t count, std::string_view singular, std::string_view plural) {
  const std::string number = fixed(static_cast<double>(count), 0);
  if (count == 1) return fmt::format("{} {}", number, singular);
  return plural.empty() ? fmt::format("{} {}s", number, singular) : fmt::format("{} {}", number, plural);
}

std::string joined(const Names& items, std::string_view separator) {
  return fmt::format("{}", fmt::join(items, separator));
}

std::string list_in_words(const Names& items, std::size_t most) {
  Names shown(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(std::min(most, items.size())));
  if (items.size() > most) shown.push_back(counted(items.size() - most, "more", "more"));
  std::string text;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    if (i > 0) text += i + 1 == shown.size() ? " and " : ", ";
    text += shown[i];
  }
  return text;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 80;
  if (text.size() <= longest) return fmt::format("“{}”", text);
  std::size_t end = longest;
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0) == 0x80) --end;  // not inside a character
  return fmt::format("“{}…”", text.substr(0, end));
}

std::string quoted_list(const Names& names, std::size_t most) {
  Names quoted;
  for (const std::string& name : names) quoted.push_back(in_quotes(name));
  return list_in_words(quoted, most);
}

std::string iso_time(double seconds) {
  namespace time = std::chrono;
  constexpr double calendar_reach = 9e11;
  if (!(std::abs(seconds) < calendar_reach)) return std::string(dash);
  const time::sys_time<time::milliseconds> instant{time::milliseconds(std::llround(seconds * 1000))};
  const auto midnight = time::floor<time::days>(instant);
  const time::year_month_day date(midnight);
  const time::hh_mm_ss clock(instant - midnight);
  const auto milliseconds = clock.subseconds().count();
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), clock.hours().count(),
                     clock.minutes().count(), clock.seconds().count(),
                     milliseconds == 0 ? "" : fmt::format(".{:03}", milliseconds));
}

}  // namespace assay
