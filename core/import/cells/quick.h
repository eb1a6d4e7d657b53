#pragma once

#include <fast_float/fast_float.h>

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "core/base/text.h"
#include "core/import/cells/calendar.h"
#include "core/import/cells/precision.h"
#include "core/import/cells/reading.h"

/// Short cuts for the plain cells that make up nearly all of a large file. Each gives what read_number() or
/// read_time() would, or else a blank, which leaves the cell to them.
namespace assay::reading {

struct PlainNumbers {
  char mark = '.';
  bool mark_is_settled = false;  ///< until it is, a cell with a mark is evidence, and must be read in full
};

constexpr std::uint64_t in_each_byte(std::uint8_t byte) { return 0x0101010101010101ULL * byte; }

/// A cell's first eight bytes after any minus sign, and how many of them are its own.
struct CellStart {
  std::uint64_t word;
  std::uint64_t size;
  std::uint64_t is_negative;

  /// `cell` is not empty, and the eight bytes after it can be read.
  static CellStart of(std::string_view cell) {
    CellStart start{.word = 0, .size = cell.size(), .is_negative = cell.front() == '-'};
    start.size -= start.is_negative;
    std::memcpy(&start.word, cell.data() + start.is_negative, sizeof start.word);
    return start;
  }
};

/// The number that eight bytes spell, each a digit from 0 to 9.
[[gnu::always_inline]] inline double digits_value(std::uint64_t digits) {
  constexpr double whole = 0x1p52;  // its low bits count ones
  digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
  digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFF;
  digits = (digits * 10'000 + (digits >> 32)) & 0xFFFFFFFF;
  return std::bit_cast<double>(digits | std::bit_cast<std::uint64_t>(whole)) - whole;
}

/// One to eight characters, read side by side in one word. It has no branch, so that a loop over cells is vectorised.
[[gnu::always_inline]] inline double quick_short_number(CellStart cell, PlainNumbers plain) {
  static_assert(std::endian::native == std::endian::little);
  const std::uint64_t digits = cell.word ^ in_each_byte('0');
  std::uint64_t word = digits << ((64 - 8 * cell.size) & 63);  // a digit to a byte, after leading zeros

  const std::uint64_t others = ((word + in_each_byte(0x80 - 10)) | word) & in_each_byte(0x80);
  const std::uint64_t mark_unit = others >> 7;
  const std::uint64_t mark_byte = mark_unit * 0xFF;
  const std::uint64_t has_mark = others != 0 ? 1 : 0;
  const std::uint64_t several_marks = others & (others - 1);
  const std::uint64_t wrong_mark = (word ^ in_each_byte(static_cast<std::uint8_t>(plain.mark ^ '0'))) & mark_byte;
  const std::uint64_t ends_in_mark = others >> 63;
  const std::uint64_t leading_zero = ((digits & 0xFF) | others) == 0 ? cell.size - 1 : 0;
  const std::uint64_t unsettled_mark = has_mark & (plain.mark_is_settled ? 0 : 1);
  const std::uint64_t misfit = (cell.size - 1) >> 3;

  const std::uint64_t before_mark = mark_unit - has_mark;
  word = (word & ~(before_mark | mark_byte)) | ((word & before_mark) << 8);
  // Both sides of the division are exact, so the result is correctly rounded.
  const double size = digits_value(word) / digits_value(mark_unit | ((1 - has_mark) << 56));
  const auto number = std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) | (cell.is_negative << 63));
  return (several_marks | wrong_mark | ends_in_mark | leading_zero | unsettled_mark | misfit) == 0 ? number : blank;
}

inline double quick_long_number(std::string_view text, PlainNumbers plain) {
  if (text.size() < 2 || text.size() > 32 || !is_digit(text.front()) || !is_digit(text.back())) return blank;
  if (text[0] == '0' && is_digit(text[1])) return blank;
  if (!plain.mark_is_settled && text.find(plain.mark) != std::string_view::npos) return blank;
  double value = 0;
  const char* end = text.data() + text.size();
  const fast_float::parse_options options(fast_float::chars_format::general, plain.mark);
  const auto result = fast_float::from_chars_advanced(text.data(), end, value, options);
  const bool is_plain = result.ec == std::errc() && result.ptr == end && value < first_inexact_integer;
  return is_plain && !loses_digits(text, value) ? value : blank;
}

/// `cell` is not empty, and the eight bytes after it can be read.
inline double quick_number(std::string_view cell, PlainNumbers plain) {
  const CellStart start = CellStart::of(cell);
  if (start.size <= sizeof start.word) return quick_short_number(start, plain);
  return (start.is_negative != 0 ? -1 : 1) * quick_long_number(cell.substr(start.is_negative), plain);
}

/// The Z or +01:00 that follows a date and a time to the second.
inline UtcOffset quick_offset(std::string_view cell) {
  if (cell.size() == 20 && cell.back() == 'Z') return 0;
  if (cell.size() != 25 || (cell[19] != '+' && cell[19] != '-') || cell[22] != ':') return no_zone;
  if (!is_digit(cell[20]) || !is_digit(cell[21]) || !is_digit(cell[23]) || !is_digit(cell[24])) return no_zone;
  const int hours = (cell[20] - '0') * 10 + (cell[21] - '0');
  const int minutes = (cell[23] - '0') * 10 + (cell[24] - '0');
  if (hours > furthest_zone_hours || minutes > 59) return no_zone;
  return static_cast<UtcOffset>((cell[19] == '-' ? -1 : 1) * (hours * 60 + minutes));
}

/// 2024-03-01, 2024-03-01 09:30:00, 2024-03-01T09:30:00Z or 2024-03-01T09:30:00+01:00.
[[gnu::flatten]] inline double quick_time(std::string_view cell) {
  const UtcOffset offset = quick_offset(cell);
  const bool has_clock = cell.size() == 19 || offset != no_zone;
  if ((cell.size() != 10 && !has_clock) || cell[4] != '-' || cell[7] != '-') return blank;
  bool all_digits = true;
  const auto pair = [&](std::size_t at) {
    all_digits &= is_digit(cell[at]) && is_digit(cell[at + 1]);
    return (cell[at] - '0') * 10 + (cell[at + 1] - '0');
  };
  const int century = pair(0);
  const int year = century * 100 + pair(2);
  const int month = pair(5);
  double time = midnight(year, month, pair(8));
  if (has_clock) {
    const int hour = pair(11);
    const int minute = pair(14);
    const int second = pair(17);
    if ((cell[10] != ' ' && cell[10] != 'T') || cell[13] != ':' || cell[16] != ':') return blank;
    if (hour > 23 || minute > 59 || second > 59) return blank;
    time += hour * 3600 + (minute - (offset == no_zone ? 0 : offset)) * 60 + second;
  }
  return all_digits ? time : blank;
}

}  // namespace assay::reading
