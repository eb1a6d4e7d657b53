#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

#include "core/base/values.h"

/// Small operations on UTF-8 text, none of which depends on the locale.
namespace assay {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_letter(char c) { return is_upper(c) || is_lower(c); }
constexpr bool is_in_word(char c) { return is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) >= 0x80; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }

/// ASCII, and neither a space nor a control.
constexpr bool is_visible(char c) { return c > ' ' && c <= '~'; }

inline bool has_digit(std::string_view text) { return std::ranges::any_of(text, is_digit); }

inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return contains(words, text);
}

/// Each removes `part` from that end of `text`, if it is there.
inline bool take_prefix(std::string_view& text, std::string_view part) {
  if (!text.starts_with(part)) return false;
  text.remove_prefix(part.size());
  return true;
}
bool take_suffix(std::string_view& text, std::string_view part);

/// Removes the digits that `text` starts with, and returns them.
std::string_view take_digits(std::string_view& text);

/// Without surrounding spaces of any kind, or the NULs that pad fixed-width exports.
std::string_view trimmed(std::string_view text);

/// CR, LF and CRLF count once each.
std::size_t count_line_ends(std::string_view text);

bool is_ascii(std::string_view text);

/// The length of the longest start of `text` that is valid UTF-8.
std::size_t valid_utf8_length(std::string_view text);

/// With the replacement character for each invalid byte.
std::string repaired_utf8(std::string_view text);

std::string ascii_lower(std::string_view text);

/// In Unicode's composed form, NFC.
std::string composed(std::string_view text);

/// Equal for texts that differ only in letter case or Unicode normalisation.
std::string case_folded(std::string_view text);

/// Without letter case, and with plain forms for no-break spaces, full-width letters and the like (NFKC).
std::string loosely_folded(std::string_view text);

/// In lower case: "customerID" and "Customer id" both give customer, id.
Names words_of(std::string_view name);

/// The same, but parted at digits too: "date2" gives date.
Names letter_runs_of(std::string_view name);

}  // namespace assay
