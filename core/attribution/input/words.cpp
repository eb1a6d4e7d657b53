#include "core/attribution/input/words.h"

#include <algorithm>

namespace assay::attribution {
namespace {

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
char lowered(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

bool is_in_word(char c) {
  return is_upper(c) || is_lower(c) || (c >= '0' && c <= '9') || static_cast<unsigned char>(c) >= 0x80;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  constexpr std::string_view hard_space = "\u00A0";
  while (!text.empty() && (is_space(text.front()) || text.starts_with(hard_space))) {
    text.remove_prefix(is_space(text.front()) ? 1 : hard_space.size());
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(hard_space))) {
    text.remove_suffix(is_space(text.back()) ? 1 : hard_space.size());
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lowered);
  return lower;
}

std::vector<std::string_view> pieces_of(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    if (const auto piece = trimmed(text.substr(begin, end - begin)); !piece.empty()) pieces.push_back(piece);
    begin = end + 1;
  }
  return pieces;
}

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  char previous = ' ';
  for (const char c : name) {
    if (is_in_word(c)) {
      if (!is_in_word(previous) || (is_lower(previous) && is_upper(c))) words.emplace_back();
      words.back() += lowered(c);
    }
    previous = c;
  }
  return words;
}

bool spells(std::string_view text, Vocabulary vocabulary) {
  std::string letters;
  for (const char c : text) {
    if (is_in_word(c)) letters += lowered(c);
  }
  return std::ranges::find(vocabulary, letters) != vocabulary.end();
}

bool means_yes(std::string_view text) {
  return trimmed(text) == "1" || spells(text, {"yes", "y", "true", "t", "ja", "oui", "si", "sí", "wahr", "vrai"});
}

bool means_no(std::string_view text) {
  return spells(text, {"0", "no", "n", "false", "f", "nein", "non", "falsch", "faux"});
}

bool means_conversion(std::string_view text) {
  return spells(text, {"conversion", "converted", "convert", "conv", "purchase", "purchased", "order", "sale",
                       "transaction", "buy", "bought", "won"});
}

bool names_a_value(std::string_view name) {
  return std::ranges::any_of(words_of(name), [](const std::string& word) {
    return spells(word, {"revenue", "value", "amount", "gmv", "price", "worth"});
  });
}

bool means_direct(std::string_view text) {
  return spells(text, {"direct", "directnone", "none", "directtraffic", "directvisit", "direkt", "directo"});
}

bool matches_pattern(std::string_view text, std::string_view pattern) {
  std::size_t at = 0;
  std::size_t star = std::string_view::npos;
  std::size_t resume = 0;
  for (std::size_t i = 0; i < text.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      star = at++;
      resume = i;
    } else if (at < pattern.size() && lowered(pattern[at]) == lowered(text[i])) {
      ++at;
      ++i;
    } else if (star != std::string_view::npos) {
      at = star + 1;
      i = ++resume;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

}  // namespace assay::attribution
