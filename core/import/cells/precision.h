#pragma once

#include <cstddef>
#include <string_view>

/// Whether a number survives being stored as a double.
namespace assay::reading {

/// A double holds every number with this many significant digits.
inline constexpr std::size_t sure_digits = 15;

/// From here on, a number with more digits than a double holds looks like an id, and not like a quotient.
inline constexpr double smallest_long_id = 1e6;

/// Whether `value`, written out, gives the digits of `text`. So it does for text with an exponent, which no id has.
bool has_digits_of(std::string_view text, double value);

/// `text` has no sign or thousands, and `value` is what it parses to.
inline bool loses_digits(std::string_view text, double value) {
  if (text.size() <= sure_digits) return false;
  // Programs print computed numbers to 17 digits and a mark, and it would be slow to check them all.
  constexpr std::size_t printed_digits = 17;
  while (!text.empty() && text.front() <= '0') text.remove_prefix(1);
  if (value < smallest_long_id && text.size() <= printed_digits + (value >= 1)) return false;
  return !has_digits_of(text, value);
}

}  // namespace assay::reading
