#include <fmt/format.h>

#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/import/cells/calendar.h"
#include "core/import/cells/date_words.h"
#include "core/import/cells/reading.h"
#include "core/import/cells/spaces.h"

namespace assay::reading {
namespace {

constexpr std::size_t longest_time = 64;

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
  char mark_after_month = 0;
  std::optional<double> clock;  ///< seconds since midnight
  bool has_seconds = false;
  bool has_iso_t = false;
  UtcOffset offset = no_zone;
  bool has_offset = false;  ///< in digits, which outrank a zone's name
  IsRange is_range = IsRange::No;
  std::optional<std::size_t> week;  ///< which of the numbers it is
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
  parts.has_seconds = take_prefix(text, ":");
  const Numeral second = parts.has_seconds ? take_numeral(text) : Numeral{.digits = 2};
  double fraction = 0;
  if (parts.has_seconds && text.size() > 1 && (text[0] == '.' || text[0] == ',') && is_digit(text[1])) {
    text.remove_prefix(1);
    const Numeral decimals = take_numeral(text);
    fraction = decimals.value / std::pow(10.0, std::min(static_cast<double>(decimals.digits), 9.0));
  }
  parts.clock = hour * 3600.0 + minute.value * 60.0 + second.value + fraction;
  return minute.digits == 2 && second.digits == 2 && minute.value < 60 && second.value <= 60 &&
         *parts.clock <= seconds_in_day;
}

/// Clocks behind UTC are so by whole hours, but in Newfoundland, Venezuela and the Marquesas.
bool is_real_lag(int hours, int minutes) {
  return minutes == 0 ? hours <= 12 : minutes == 30 && ((hours >= 2 && hours <= 4) || hours == 9);
}

/// Whether a hyphen and this time, after the clock, are the end of a range and not an offset.
IsRange ends_range(const TimeParts& parts, int hours, int minutes) {
  if (parts.has_seconds || parts.offset != no_zone || hours > 24) return IsRange::No;
  if (!is_real_lag(hours, minutes)) return IsRange::Surely;
  return !parts.has_iso_t && hours * 3600 + minutes * 60 > *parts.clock ? IsRange::Possibly : IsRange::No;
}

/// +01:00, -0530 or +1.
bool take_offset(std::string_view& text, TimeParts& parts) {
  const bool is_behind = text.front() == '-';
  text.remove_prefix(1);
  const Numeral lead = take_numeral(text);
  const int hours = lead.digits == 4 ? lead.value / 100 : lead.value;
  const int minutes = lead.digits == 4 ? lead.value % 100 : take_prefix(text, ":") ? take_numeral(text).value : 0;
  if (lead.digits == 0 || minutes > 59 || std::exchange(parts.has_offset, true)) return false;
  if (is_behind && lead.digits <= 2) parts.is_range = ends_range(parts, hours, minutes);
  if (parts.is_range == IsRange::Surely) return true;
  if (hours > furthest_zone_hours) return false;
  parts.offset = static_cast<UtcOffset>((is_behind ? -1 : 1) * (hours * 60 + minutes));
  return true;
}

enum class HalfDay { Morning, Afternoon };

/// am, p.m. or the Spanish p. m., after any space.
std::optional<HalfDay> take_half_day(std::string_view& text) {
  std::string_view rest = trimmed(text);
  const bool is_morning = take_prefix(rest, "a");
  if (!is_morning && !take_prefix(rest, "p")) return std::nullopt;
  if (take_prefix(rest, ".")) take_prefix(rest, " ");
  if (!take_prefix(rest, "m") || (!rest.empty() && is_letter(rest.front()))) return std::nullopt;
  text = rest;
  return is_morning ? HalfDay::Morning : HalfDay::Afternoon;
}

bool apply_half_day(HalfDay half, TimeParts& parts) {
  constexpr double noon = seconds_in_day / 2.0;
  if (*parts.clock >= noon + 3600) return half == HalfDay::Afternoon;
  parts.clock = std::fmod(*parts.clock, noon) + (half == HalfDay::Afternoon ? noon : 0);
  return true;
}

bool has_whole_date(const TimeParts& parts) { return parts.count == (parts.named_month == 0 ? 3U : 2U); }

bool take_time_number(std::string_view& text, TimeParts& parts) {
  const Numeral numeral = take_numeral(text);
  if (numeral.digits <= 2 && !parts.clock) {
    // 9.30, 9h30 and 9 pm are times only where they can be no part of the date.
    const bool is_late = has_whole_date(parts);
    if (take_prefix(text, ":") || (is_late && (take_prefix(text, ".") || take_prefix(text, "h")))) {
      if (!take_clock(text, numeral.value, parts)) return false;
      const std::optional<HalfDay> half = take_half_day(text);
      return !half || apply_half_day(*half, parts);
    }
    if (const std::optional<HalfDay> half = is_late && numeral.value <= 12 ? take_half_day(text) : std::nullopt) {
      parts.clock = numeral.value * 3600.0;
      return apply_half_day(*half, parts);
    }
  }
  if (parts.count == parts.numbers.size() || numeral.digits == 3 || numeral.digits > 4) return false;
  const bool is_east_asian = take_prefix(text, "年") || take_prefix(text, "月") || take_prefix(text, "日");
  parts.mark_after[parts.count] = is_east_asian ? '-' : text.empty() ? ' ' : text.front();
  parts.numbers[parts.count++] = numeral;
  return true;
}

bool take_time_word(std::string_view& text, TimeParts& parts) {
  const auto in_word = [](char c) { return is_letter(c) || static_cast<unsigned char>(c) >= 0x80; };
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, in_word));
  text.remove_prefix(word.size());
  if (const std::optional<UtcOffset> offset = parts.clock ? offset_named(word) : std::nullopt) {
    if (!parts.has_offset) parts.offset = *offset;
    return true;
  }
  if (is_one_of(word, {"w", "kw", "cw", "wk", "week"})) return !std::exchange(parts.week, parts.count);
  parts.has_iso_t |= word == "t";
  if (parts.count > 0 && is_one_of(word, {"t", "st", "nd", "rd", "th", "er", "at", "of", "de", "um", "à", "uhr"})) {
    return true;
  }
  const std::optional<int> month = month_named(word);
  if (!month) return is_weekday(word);
  parts.mark_after_month = text.empty() ? ' ' : text.starts_with(" '") ? '\'' : text.front();
  return std::exchange(parts.named_month, *month) == 0;
}

/// `text` is in lower case.
std::optional<TimeParts> split_time(std::string_view text) {
  TimeParts parts;
  while (!text.empty()) {
    const char next = text.front();
    bool is_sound = true;
    if (is_digit(next)) {
      is_sound = take_time_number(text, parts);
    } else if (parts.clock && (next == '+' || next == '-')) {
      is_sound = take_offset(text, parts);
    } else if (std::string_view(" ,./-:").find(next) != std::string_view::npos ||
               (next == '\'' && parts.named_month != 0)) {
      text.remove_prefix(1);
    } else {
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

/// Mar-24, Mar/24 or Mar '24, as spreadsheets show months. Mar 24 and 24-Mar are days without a year.
bool is_short_month(const TimeParts& parts) {
  return parts.count == 1 && parts.numbers[0].digits == 2 && !parts.clock &&
         contains(std::string_view("-/'"), parts.mark_after_month);
}

/// 2024-W09, 2024-W09-5 or W09 2024.
double date_in_week(const TimeParts& parts) {
  const auto& [a, b, c] = parts.numbers;
  const bool is_year_first = parts.week == 1U;
  const Numeral year = is_year_first ? a : b;
  const Numeral week = is_year_first ? b : a;
  if (parts.named_month != 0 || parts.week > 1U || !is_recent_year(year.value) || week.digits > 2) return blank;
  return midnight_in_week(year.value, week.value, parts.count == 2 ? 1 : is_year_first && c.digits == 1 ? c.value : 0);
}

/// The date, where it can mean only one thing.
double certain_date(const TimeParts& parts) {
  const auto& [a, b, c] = parts.numbers;
  const auto month_of = [](Numeral year, int month) {
    return is_recent_year(year.value) ? midnight(year.value, month, 1) : blank;
  };
  if (parts.named_month != 0) {
    if (is_short_month(parts)) return date_of(a, parts.named_month, {.value = 1});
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
  Reading reading{.is_short_month = is_short_month(parts)};
  if (parts.week) {
    reading.values.fill(date_in_week(parts));
    return reading;
  }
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

/// With the marks that the compact forms of ISO 8601 leave out: 20240131T093000Z, 20240131 0930 and 2024W095.
std::string with_marks(std::string text) {
  std::string_view rest = text;
  const std::size_t date_digits = take_digits(rest).size();
  if (date_digits == 4 && take_prefix(rest, "w") && take_digits(rest).size() == 3) return text.insert(7, "-");
  if (date_digits != 8 || !(take_prefix(rest, "t") || take_prefix(rest, " "))) return text;
  const std::size_t clock_digits = take_digits(rest).size();
  if (clock_digits == 6) text.insert(13, ":");
  if (clock_digits == 4 || clock_digits == 6) text.insert(11, ":");
  return text.insert(6, "-").insert(4, "-");
}

}  // namespace

std::optional<Reading> read_time(std::string_view text) {
  if (text.size() > longest_time || !has_digit(text)) return std::nullopt;
  const std::optional<TimeParts> parts =
      split_time(with_marks(is_ascii(text) ? ascii_lower(text) : case_folded(with_plain_spaces(text))));
  if (!parts) return std::nullopt;
  Reading reading = read_date(*parts);
  if (reading.fits() == 0) return std::nullopt;
  const int lead = parts->offset == no_zone ? 0 : 60 * parts->offset;
  for (double& value : reading.values) value += parts->clock.value_or(0) - lead;
  reading.offset = parts->offset;
  reading.is_range = parts->is_range;
  return reading;
}

}  // namespace assay::reading
