#include "core/base/text.h"

#include <utf8proc.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace assay {
namespace {

const utf8proc_uint8_t* utf8_bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::size_t ascii_length(std::string_view text) {
  std::size_t length = 0;
  for (std::uint64_t words[4]; length + sizeof words <= text.size(); length += sizeof words) {
    std::memcpy(words, text.data() + length, sizeof words);
    if (((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080) != 0) break;
  }
  while (length < text.size() && static_cast<unsigned char>(text[length]) < 0x80) ++length;
  return length;
}

std::string mapped(std::string_view text, int options) {
  utf8proc_uint8_t* result = nullptr;
  const auto length = utf8proc_map(utf8_bytes(text), std::ssize(text), &result,
                                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  if (length < 0) return std::string(text);
  return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(length)};
}

bool take_space(std::string_view& text, bool (*take)(std::string_view&, std::string_view)) {
  using namespace std::string_view_literals;
  constexpr std::string_view spaces[] = {" ",      "\t",     "\r",     "\n",     "\0"sv,   "\x1A",
                                         "\u00A0", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"};
  return std::ranges::any_of(spaces, [&](std::string_view space) { return take(text, space); });
}

Names runs_of(std::string_view name, bool (*belongs)(char)) {
  Names words;
  char before = ' ';
  for (const char c : name) {
    if (belongs(c)) {
      if (!belongs(before) || (is_lower(before) && is_upper(c))) words.emplace_back();
      words.back() += c;
    }
    before = c;
  }
  for (std::string& word : words) word = ascii_lower(word);
  return words;
}

}  // namespace

bool take_suffix(std::string_view& text, std::string_view part) {
  if (!text.ends_with(part)) return false;
  text.remove_suffix(part.size());
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && !is_visible(text.front()) && take_space(text, take_prefix)) {
  }
  while (!text.empty() && !is_visible(text.back()) && take_space(text, take_suffix)) {
  }
  return text;
}

std::size_t count_line_ends(std::string_view text) {
  std::size_t count = 0;
  char before = 0;
  for (const char c : text) {
    count += c == '\r' || (c == '\n' && before != '\r');
    before = c;
  }
  return count;
}

bool is_ascii(std::string_view text) { return ascii_length(text) == text.size(); }

std::size_t valid_utf8_length(std::string_view text) {
  std::size_t length = 0;
  while ((length += ascii_length(text.substr(length))) < text.size()) {
    const std::string_view rest = text.substr(length);
    utf8proc_int32_t character = 0;
    const auto size = utf8proc_iterate(utf8_bytes(rest), std::ssize(rest), &character);
    if (size < 0) break;
    length += static_cast<std::size_t>(size);
  }
  return length;
}

std::string repaired_utf8(std::string_view text) {
  std::string repaired;
  for (std::size_t valid = 0; (valid = valid_utf8_length(text)) < text.size(); text.remove_prefix(valid + 1)) {
    repaired.append(text.substr(0, valid)).append("\uFFFD");
  }
  return repaired.append(text);
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string composed(std::string_view text) { return is_ascii(text) ? std::string(text) : mapped(text, 0); }

std::string case_folded(std::string_view text) {
  return is_ascii(text) ? ascii_lower(text) : mapped(text, UTF8PROC_CASEFOLD);
}

std::string loosely_folded(std::string_view text) {
  return is_ascii(text) ? ascii_lower(text) : mapped(text, UTF8PROC_CASEFOLD | UTF8PROC_COMPAT);
}

Names words_of(std::string_view name) { return runs_of(name, is_in_word); }

Names letter_runs_of(std::string_view name) { return runs_of(name, is_letter); }

}  // namespace assay
