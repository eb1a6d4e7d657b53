#include "core/evaluate/names.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay::evaluate {
namespace {

constexpr std::string_view id_words = "id uid uuid guid key no nr num number ref";
constexpr std::string_view people =
    "customer cust user client patient member person participant employee student visitor household respondent "
    "subscriber player donor buyer shopper borrower applicant";
/// These name a person only before a word such as "id".
constexpr std::string_view parts_played = "subject account acct contact lead guest driver passenger cookie device emp";
constexpr std::string_view things = "row record order transaction session case item product invoice";

bool is_among(std::string_view word, std::string_view list) {
  return !word.empty() && word.find(' ') == std::string_view::npos &&
         fmt::format(" {} ", list).find(fmt::format(" {} ", word)) != std::string::npos;
}

bool is_person(std::string_view word) { return is_among(word, people) || is_among(word, parts_played); }

/// Also parts "customerid", which has no capital to show where its words meet.
Names id_words_of(std::string_view name) {
  Names words = words_of(name);
  if (words.empty() || !words.back().ends_with("id")) return words;
  const std::string stem = words.back().substr(0, words.back().size() - 2);
  if (is_person(stem) || is_among(stem, things)) {
    words.back() = stem;
    words.emplace_back("id");
  }
  return words;
}

}  // namespace

std::string folded(std::string_view text) { return ascii_lower(trimmed(text)); }

bool has_word(std::string_view name, std::string_view wanted) {
  return std::ranges::any_of(words_of(name), [&](const std::string& word) { return is_among(word, wanted); });
}

bool is_named_like_id(std::string_view name) {
  const Names words = id_words_of(name);
  if (words.empty()) return true;
  return is_among(words.back(), id_words) || is_among(words.back(), "index idx row identifier serial") ||
         is_among(words.front(), "id unnamed") || is_named_like_person(name);
}

bool is_named_like_person_id(std::string_view name) {
  const Names words = id_words_of(name);
  if (words.size() == 1) return is_among(words[0], "id uid uuid");
  if (words.size() == 2 && words[0] == "id") return is_person(words[1]);
  return words.size() >= 2 && is_among(words.back(), id_words) && is_person(words[words.size() - 2]);
}

bool is_named_like_person(std::string_view name) { return is_among(folded(name), people); }

bool is_named_after_person(std::string_view name) { return has_word(name, people) || has_word(name, parts_played); }

bool is_named_after_place_or_product(std::string_view name) {
  return has_word(name,
                  "store shop branch outlet site merchant supplier vendor warehouse product item sku article model "
                  "brand category city town county district region state country zip zipcode postcode route station");
}

}  // namespace assay::evaluate
