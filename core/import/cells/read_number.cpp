#include <fast_float/fast_float.h>

#include <span>
#include <string>

#include "core/base/text.h"
#include "core/import/cells/precision.h"
#include "core/import/cells/reading.h"

namespace assay::reading {
namespace {

constexpr std::size_t longest_number = 400;  // the largest double, written out
constexpr std::size_t shortest_phone_number = 10;

constexpr std::string_view currency_signs[] = {"US$", "R$", "A$", "C$", "$", "€", "£", "¥",  "￥", "₹",
                                               "₩",   "₽",  "₺",  "₪",  "₫", "₱", "฿", "円", "元"};
constexpr std::string_view measure_signs[] = {"%", "°C", "°F", "°"};

/// These count only with a space between them and the number, for 5m or EUR20 may well be a code.
constexpr std::string_view currency_words[] = {"USD", "EUR", "GBP", "CHF", "JPY", "CNY", "CAD", "AUD", "INR", "BRL",
                                               "SEK", "NOK", "DKK", "PLN", "CZK", "kr",  "kr.", "zł",  "Kč",  "Rs"};
constexpr std::string_view measure_words[] = {"kg", "g", "mg", "lb", "lbs", "oz",  "km",  "m", "cm", "mm",  "mi", "ft",
                                              "ml", "l", "L",  "ms", "s",   "sec", "min", "h", "kW", "kWh", "m²"};

/// With ASCII in place of typographic minus signs, spaces and apostrophes, and of full-width digits.
std::string with_plain_signs(std::string_view text) {
  constexpr std::pair<std::string_view, char> signs[] = {
      {"−", '-'},  {"–", '-'},  {"\u00A0", ' '}, {"\u202F", ' '}, {"\u2009", ' '}, {"’", '\''}, {"．", '.'},
      {"％", '%'}, {"－", '-'}, {"０", '0'},     {"１", '1'},     {"２", '2'},     {"３", '3'}, {"４", '4'},
      {"５", '5'}, {"６", '6'}, {"７", '7'},     {"８", '8'},     {"９", '9'}};
  std::string plain;
  while (!text.empty()) {
    const auto* sign = std::ranges::find_if(signs, [&](const auto& each) { return text.starts_with(each.first); });
    const bool is_sign = sign != std::end(signs);
    plain += is_sign ? sign->second : text.front();
    text.remove_prefix(is_sign ? sign->first.size() : 1);
  }
  return plain;
}

std::string_view take_unit(std::string_view& text) {
  if (text.empty() || (is_digit(text.front()) && is_digit(text.back()))) return {};
  using Signs = std::span<const std::string_view>;
  for (const Signs signs : {Signs(measure_signs), Signs(currency_signs)}) {
    for (const std::string_view sign : signs) {
      if (take_suffix(text, sign) || take_prefix(text, sign)) return sign;
    }
  }
  if (text.find(' ') == std::string_view::npos) return {};
  const std::string_view first = text.substr(0, text.find(' '));
  const std::string_view last = text.substr(text.rfind(' ') + 1);
  for (const std::string_view word : currency_words) {
    if ((word == first && take_prefix(text, word)) || (word == last && take_suffix(text, word))) return word;
  }
  for (const std::string_view word : measure_words) {
    if (word == last && take_suffix(text, word)) return word;
  }
  return {};
}

/// -1 or 1, or 0 if there is no sign. Accountants put a negative in brackets, or its minus last.
int take_sign(std::string_view& text) {
  if (text.starts_with('(') && text.ends_with(')')) {
    text = text.substr(1, text.size() - 2);
    return -1;
  }
  if (take_prefix(text, "-") || take_suffix(text, "-")) return -1;
  return take_prefix(text, "+") ? 1 : 0;
}

/// Moves the digits before the decimal mark to `plain`. False if they are grouped as no one groups thousands.
bool take_whole_part(std::string_view& text, char other_mark, std::string& plain) {
  plain = take_digits(text);
  if (text.empty() || (text.front() != other_mark && text.front() != ' ' && text.front() != '\'')) return true;
  if (plain.empty() || plain.size() > 3 || plain.front() == '0') return false;
  const std::string_view separator = text.substr(0, 1);
  std::string_view group;
  while (take_prefix(text, separator)) {
    group = take_digits(text);
    const bool is_indian = group.size() == 2 && separator == ",";  // 12,34,567
    if (group.size() != 3 && !is_indian) return false;
    plain += group;
  }
  return group.size() == 3;
}

/// Marks `reading` if the value has lost digits.
double unsigned_value(std::string_view text, Way way, Reading& reading) {
  const bool is_percentage = reading.unit == "%";
  std::string plain;
  if (!take_whole_part(text, way == point_way ? ',' : '.', plain)) return blank;
  if (take_prefix(text, way == point_way ? "." : ",")) {
    const std::string_view fraction = take_digits(text);
    if (fraction.empty() && text.empty() && way == comma_way) return blank;
    plain.append(".").append(fraction);
  }
  const bool has_exponent = text.starts_with('e') || text.starts_with('E');
  if (!text.empty() && !has_exponent) return blank;
  // Shifting the exponent keeps 7.1% at exactly 0.071, which dividing would not.
  plain += is_percentage && !has_exponent ? "e-2" : text;

  double value = 0;
  const char* end = plain.data() + plain.size();
  const auto result = fast_float::from_chars(plain.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) return blank;
  reading.is_rounded |= reading.unit.empty() && loses_digits(plain, value);
  return is_percentage && has_exponent ? value / 100 : value;
}

/// A currency with a dash for its amount.
std::optional<Reading> read_dash(std::string_view text) {
  const std::string_view unit = take_unit(text);
  if (!is_currency(unit) || !is_dash(trimmed(text))) return std::nullopt;
  return Reading{.values = {0, 0, blank}, .unit = unit, .is_dash = true};
}

std::optional<Reading> read_plain_signs(std::string_view text) {
  if (!has_digit(text)) return read_dash(text);
  Reading reading{.is_bracketed = text.ends_with(')')};
  int sign = take_sign(text);
  text = trimmed(text);
  reading.unit = take_unit(text);
  text = trimmed(text);
  if (sign == 0) sign = take_sign(text);
  if (text.empty() || is_letter(text.front())) return std::nullopt;

  for (const Way way : {point_way, comma_way}) {
    reading.values[way] = (sign < 0 ? -1 : 1) * unsigned_value(text, way, reading);
  }
  if (reading.fits() == 0) return std::nullopt;
  reading.is_code = reading.unit.empty() && std::ranges::all_of(text, is_digit) &&
                    ((text.size() > 1 && text.front() == '0') || std::abs(reading.first()) >= first_inexact_integer ||
                     (sign > 0 && text.size() >= shortest_phone_number));
  return reading;
}

}  // namespace

std::optional<Reading> read_number(std::string_view text) {
  if (text.size() > longest_number) return std::nullopt;
  if (!is_ascii(text)) return read_plain_signs(with_plain_signs(text));
  return has_digit(text) || text.find('-') != std::string_view::npos ? read_plain_signs(text) : std::nullopt;
}

bool is_unit(std::string_view text) {
  return is_currency(text) || contains(measure_signs, text) || contains(measure_words, text);
}

bool is_currency(std::string_view text) { return contains(currency_signs, text) || contains(currency_words, text); }

bool is_dash(std::string_view text) { return is_one_of(text, {"-", "–", "—"}); }

}  // namespace assay::reading
