#include "core/prepare/moment.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/cells/calendar.h"
#include "core/import/convert.h"

namespace assay {
namespace {

/// Takes `mark` and a number of exactly that many digits, or else takes nothing.
std::optional<int> take_field(std::string_view& text, std::string_view mark, std::size_t digits = 2) {
  std::string_view rest = text;
  if (!take_prefix(rest, mark)) return std::nullopt;
  const std::string_view numeral = take_digits(rest);
  if (numeral.size() != digits) return std::nullopt;
  text = rest;
  int number = 0;
  for (const char digit : numeral) number = 10 * number + (digit - '0');
  return number;
}

/// Seconds since midnight, or a blank if a field is too large.
double take_time_of_day(std::string_view& text, int hour) {
  const int minute = take_field(text, ":").value_or(0);
  const int second = take_field(text, ":").value_or(0);
  double fraction = 0;
  if (take_prefix(text, ".")) {
    double place = 1;
    for (const char digit : take_digits(text)) fraction += (digit - '0') * (place /= 10);
  }
  return hour < 24 && minute < 60 && second < 60 ? 3600 * hour + 60 * minute + second + fraction : blank;
}

std::optional<UtcOffset> take_utc_offset(std::string_view& text) {
  if (take_prefix(text, "Z")) return UtcOffset{0};
  const bool is_behind = text.starts_with('-');
  std::string_view rest = text;
  const auto hours = take_field(rest, is_behind ? "-" : "+");
  const auto minutes = take_field(rest, ":");
  if (!hours || !minutes || *hours > 15 || *minutes > 59) return std::nullopt;
  text = rest;
  return static_cast<UtcOffset>((is_behind ? -1 : 1) * (60 * *hours + *minutes));
}

}  // namespace

Moment moment_at(const Column& times, std::size_t row) {
  if (times.offsets().empty()) return {.clock = times.numbers()[row]};
  return {.clock = times.local_time(row), .offset = times.offsets()[row]};
}

std::optional<Moment> iso_moment(std::string_view text) {
  const auto year = take_field(text, "", 4);
  const auto month = take_field(text, "-");
  if (!year || !month) return std::nullopt;
  Moment moment{.clock = reading::midnight(*year, *month, take_field(text, "-").value_or(1))};
  if (const auto hour = take_field(text, text.starts_with('T') ? "T" : " ")) {
    moment.clock += take_time_of_day(text, *hour);
    take_prefix(text, " ");
    moment.offset = take_utc_offset(text);
  }
  return text.empty() && !is_blank(moment.clock) ? std::optional(moment) : std::nullopt;
}

std::optional<Moment> typed_moment(std::string_view text) {
  text = trimmed(text);
  if (const auto moment = iso_moment(text)) return moment;
  const auto time = parse_zoned_time(text);
  if (!time) return std::nullopt;
  return Moment{.clock = time->seconds + 60.0 * time->offset.value_or(0), .offset = time->offset};
}

std::string offset_text(const Moment& moment) {
  if (!moment.offset) return {};
  const int minutes = std::abs(*moment.offset);
  return fmt::format("{}{:02}:{:02}", *moment.offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

std::string moment_text(const Moment& moment) {
  std::string text = in_words(moment.clock, NumberStyle::Date);
  if (moment.offset && text.find(' ') == std::string::npos) text += " 00:00:00";
  return text + offset_text(moment);
}

bool holds_plain_dates(const Column& times) {
  const auto has_time = [](double time) { return std::abs(std::fmod(time, reading::seconds_in_day)) > 0; };
  return times.type() == ColumnType::DateTime && times.offsets().empty() &&
         std::ranges::none_of(times.numbers(), has_time);
}

Column clock_times(const Column& times) {
  if (times.offsets().empty()) return times;
  std::vector<double> clocks(times.size());
  for (std::size_t row = 0; row < clocks.size(); ++row) clocks[row] = times.local_time(row);
  return Column::of_times(times.name(), std::move(clocks));
}

void align_clocks(Column& one, Column& other) {
  if (!one.offsets().empty() && holds_plain_dates(other)) one = clock_times(one);
  if (!other.offsets().empty() && holds_plain_dates(one)) other = clock_times(other);
}

UtcOffset offset_nearest(const Column& times, double instant) {
  UtcOffset offset = 0;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t row = 0; row < times.offsets().size(); ++row) {
    if (const double gap = std::abs(times.numbers()[row] - instant); gap < least) {
      least = gap;
      offset = times.offsets()[row];
    }
  }
  return offset;
}

}  // namespace assay
