#include <fmt/format.h>

#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/import/cells/calendar.h"
#include "core/import/cells/reading.h"

namespace assay::reading {
namespace {

constexpr std::size_t longest_time = 64;

constexpr std::string_view month_names[] = {
    "january",   "february", "march",    "april",    "may",        "june",    "july",      "august",
    "september", "october",  "november", "december", "januar",     "februar", "märz",      "april",
    "mai",       "juni",     "juli",     "august",   "september",  "oktober", "november",  "dezember",
    "janvier",   "février",  "mars",     "avril",    "mai",        "juin",    "juillet",   "août",
    "septembre", "octobre",  "novembre", "décembre", "enero",      "febrero", "marzo",     "abril",
    "mayo",      "junio",    "julio",    "agosto",   "septiembre", "octubre", "noviembre", "diciembre"};
constexpr std::string_view weekday_names[] = {"monday", "tuesday",  "wednesday", "thursday",
                                              "friday", "saturday", "sunday"};

/// Hours ahead of UTC. CST and BST have other meanings too, and are taken as American and British.
constexpr std::pair<std::string_view, int> zone_hours[] = {
    {"z", 0},    {"utc", 0},  {"gmt", 0},   {"bst", 1},   {"cet", 1},  {"cest", 2}, {"eet", 2},
    {"eest", 3}, {"jst", 9},  {"aest", 10}, {"aedt", 11}, {"est", -5}, {"edt", -4}, {"cst", -6},
    {"cdt", -5}, {"mst", -7}, {"mdt", -6},  {"pst", -8},  {"pdt", -7}};

struct Numeral {
  int value = 0;
  std::size_t digits = 0;
};

/// What a date's text holds, before its numbers are given their meanings.
struct TimeParts {
  std::array<Numeral, 3> numbers;
  std::size_t count = 0;
  std::array<char, 3> mark_after{};  ///< the character that follows each number
  int named_month = 0;
  std::optional<double> clock;  ///< seconds since midnight
  std::optional<int> zone;      ///< seconds ahead of UTC
  bool has_offset = false;
};

Numeral take_numeral(std::string_view& text) {
  const std::string_view digits = take_digits(text);
  Numeral numeral{.digits = digits.size()};
  for (const char digit : digits.substr(0, 9)) numeral.value = numeral.value * 10 + (digit - '0');
  return numeral;
}

/// `text` is what follows the hour's colon.
bool take_clock(std::string_view& text, int hour, TimeParts& parts) {
  const Numeral minute = take_numeral(text);
  const Numeral second = take_prefix(text, ":") ? take_numeral(text) : Numeral{.digits = 2};
  double fraction = 0;
  if (text.size() > 1 && (text[0] == '.' || text[0] == ',') && is_digit(text[1])) {
    text.remove_prefix(1);
    const Numeral decimals = take_numeral(text);
    fraction = decimals.value / std::pow(10.0, std::min(static_cast<double>(decimals.digits), 9.0));
  }
  parts.clock = hour * 3600.0 + minute.value * 60.0 + second.value + fraction;
  return minute.digits == 2 && second.digits == 2 && minute.value < 60 && second.value <= 60 &&
         *parts.clock <= seconds_in_day;
}

/// +01:00, -0530 or +1.
bool take_offset(std::string_view& text, TimeParts& parts) {
  const int sign = text.front() == '-' ? -1 : 1;
  text.remove_prefix(1);
  const Numeral lead = take_numeral(text);
  const int hours = lead.digits == 4 ? lead.value / 100 : lead.value;
  const int minutes = lead.digits == 4 ? lead.value % 100 : take_prefix(text, ":") ? take_numeral(text).value : 0;
  if (lead.digits == 0 || hours > 14 || minutes > 59 || parts.has_offset) return false;
  parts.zone = sign * (hours * 3600 + minutes * 60);
  parts.has_offset = true;
  return true;
}

bool take_time_number(std::string_view& text, TimeParts& parts) {
  const Numeral numeral = take_numeral(text);
  if (numeral.digits <= 2 && !parts.clock && take_prefix(text, ":")) return take_clock(text, numeral.value, parts);
  if (parts.count == parts.numbers.size() || numeral.digits == 3 || numeral.digits > 4) return false;
  const bool is_east_asian = take_prefix(text, "年") || take_prefix(text, "月") || take_prefix(text, "日");
  parts.mark_after[parts.count] = is_east_asian ? '-' : text.empty() ? ' ' : text.front();
  parts.numbers[parts.count++] = numeral;
  return true;
}

bool apply_clock_word(std::string_view word, TimeParts& parts) {
  constexpr double half_day = seconds_in_day / 2.0;
  if (word == "am" || word == "pm") {
    if (*parts.clock >= half_day + 3600) return word == "pm";
    parts.clock = std::fmod(*parts.clock, half_day) + (word == "pm" ? half_day : 0);
    return true;
  }
  const auto* zone = std::ranges::find(zone_hours, word, &std::pair<std::string_view, int>::first);
  if (zone == std::end(zone_hours)) return false;
  if (!parts.has_offset) parts.zone = zone->second * 3600;
  return true;
}

bool take_time_word(std::string_view& text, TimeParts& parts) {
  const auto in_word = [](char c) { return is_letter(c) || static_cast<unsigned char>(c) >= 0x80; };
  const std::string word = ascii_lower({text.begin(), std::ranges::find_if_not(text, in_word)});
  text.remove_prefix(word.size());
  if (parts.clock && apply_clock_word(word, parts)) return true;
  if (parts.count > 0 && is_one_of(word, {"t", "st", "nd", "rd", "th", "at", "of", "de"})) return true;

  const auto is_abbreviated = [&](std::string_view name) { return name.starts_with(word); };
  if (word.size() < 3) return false;
  const auto* month = std::ranges::find_if(month_names, is_abbreviated);
  if (month == std::end(month_names)) return std::ranges::any_of(weekday_names, is_abbreviated);
  return std::exchange(parts.named_month, static_cast<int>(month - month_names) % 12 + 1) == 0;
}

std::optional<TimeParts> split_time(std::string_view text) {
  TimeParts parts;
  while (!text.empty()) {
    const char next = text.front();
    bool is_sound = true;
    if (is_digit(next)) {
      is_sound = take_time_number(text, parts);
    } else if (parts.clock && (next == '+' || next == '-')) {
      is_sound = take_offset(text, parts);
    } else if (std::string_view(" ,./-:").find(next) != std::string_view::npos) {
      text.remove_prefix(1);
    } else if (!take_prefix(text, "\u00A0") && !take_prefix(text, "\u202F")) {
      is_sound = take_time_word(text, parts);
    }
    if (!is_sound) return std::nullopt;
  }
  return parts;
}

double date_of(Numeral year, int month, Numeral day) {
  if (year.digits == 1 || day.digits > 2) return blank;
  const int short_year = first_short_year + (year.value + 100 - first_short_year % 100) % 100;
  return midnight(year.digits == 2 ? short_year : year.value, month, day.value);
}

/// The date, where it can mean only one thing.
double certain_date(const TimeParts& parts) {
  const auto& [a, b, c] = parts.numbers;
  const auto month_of = [](Numeral year, int month) {
    return is_recent_year(year.value) ? midnight(year.value, month, 1) : blank;
  };
  if (parts.named_month != 0) {
    if (parts.count == 1) return month_of(a, parts.named_month);
    if (parts.count != 2) return blank;
    return a.digits == 4 ? date_of(a, parts.named_month, b) : date_of(b, parts.named_month, a);
  }
  if (parts.count == 3) return b.digits <= 2 ? date_of(a, b.value, c) : blank;
  if (parts.count != 2 || parts.mark_after[0] == '.') return blank;
  return b.digits == 2 ? month_of(a, b.value) : a.digits == 2 ? month_of(b, a.value) : blank;
}

Reading read_date(const TimeParts& parts) {
  const auto& [a, b, c] = parts.numbers;
  const char mark = parts.mark_after[0];
  Reading reading;
  if (parts.named_month == 0) {
    if ((mark != '-' && mark != '/' && mark != '.') || (parts.count == 3 && parts.mark_after[1] != mark)) {
      return reading;
    }
  }
  if (parts.named_month != 0 || parts.count != 3 || a.digits == 4) {
    reading.values.fill(certain_date(parts));
    reading.has_short_year = a.digits != 4 && b.digits != 4;
    return reading;
  }
  reading.has_short_year = c.digits != 4;
  const bool is_version = mark == '.' && reading.has_short_year && (a.digits == 1 || b.digits == 1);
  if (is_version || b.digits > 2) return reading;
  reading.values = {date_of(c, b.value, a), date_of(c, a.value, b), date_of(a, b.value, c)};
  reading.usual = mark == '.' ? only(day_first) : mark == '/' ? only(day_first) | only(month_first) : every_way;
  return reading;
}

/// 20240131T093000Z.
bool is_compact_time(std::string_view text) {
  return take_digits(text).size() == 8 && take_prefix(text, "T") && take_digits(text).size() == 6;
}

}  // namespace

std::optional<Reading> read_time(std::string_view text) {
  if (text.size() > longest_time || !has_digit(text)) return std::nullopt;
  if (is_compact_time(text)) {
    return read_time(fmt::format("{}-{}-{}:{}:{}", text.substr(0, 4), text.substr(4, 2), text.substr(6, 5),
                                 text.substr(11, 2), text.substr(13)));
  }
  const std::optional<TimeParts> parts = split_time(text);
  if (!parts) return std::nullopt;
  Reading reading = read_date(*parts);
  if (reading.fits() == 0) return std::nullopt;
  for (double& value : reading.values) value += parts->clock.value_or(0) - parts->zone.value_or(0);
  reading.has_zone = parts->zone.value_or(0) != 0;
  return reading;
}

}  // namespace assay::reading
