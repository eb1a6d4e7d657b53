#include "core/project/privacy/private_values.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/prepare/expressions/tokens.h"
#include "core/table/cell_counts.h"

namespace assay {
namespace {

/// A longer value is known by its start, which is also all that a sentence quotes of it.
constexpr std::size_t longest_private_value = 64;
constexpr std::size_t shortest_telling_word = 5;
constexpr std::string_view opening_quote = "“";
constexpr std::string_view closing_quote = "”";

std::uint64_t hash_of_value(std::string_view value) {
  return XXH3_64bits(value.data(), std::min(value.size(), longest_private_value));
}

/// In UTF-8, curly quotes, dashes and arrows all start with this byte.
constexpr char punctuation_lead = '\xE2';

/// Where each word and each mark begins and ends.
std::vector<std::pair<std::size_t, std::size_t>> token_spans(std::string_view text) {
  constexpr std::size_t punctuation_bytes = 3;
  std::vector<std::pair<std::size_t, std::size_t>> spans;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t begin = at;
    while (at < text.size() && is_in_word(text[at]) && text[at] != punctuation_lead) ++at;
    if (at == begin) at = std::min(text.size(), at + (text[at] == punctuation_lead ? punctuation_bytes : 1));
    if (text[begin] != ' ') spans.emplace_back(begin, at);
  }
  return spans;
}

bool is_word_for_a_person(const std::string& word) {
  return is_one_of(word, {"account", "client", "customer", "email", "employee", "member", "patient", "person", "phone",
                          "student", "subscriber", "surname", "user", "visitor"});
}

bool is_word_for_an_id(const std::string& word) { return is_one_of(word, {"id", "key", "no", "nr", "number"}); }

bool is_name_of_a_person(const Names& words) {
  return words.back() == "name" &&
         (is_word_for_a_person(words[0]) || is_one_of(words[0], {"name", "first", "last", "full"}));
}

using RowsByHash = std::vector<std::pair<std::uint64_t, std::size_t>>;

/// A step of a path counts too, so that a channel is as common as the paths that it is in.
RowsByHash rows_by_value(const Column& column) {
  RowsByHash tally;
  const std::vector<Row> counts = rows_by_level(column);
  for (std::size_t level = 0; level < counts.size(); ++level) {
    const std::string_view text = column.levels()[level];
    tally.emplace_back(hash_of_value(text), counts[level]);
    if (text.find('>') == std::string_view::npos) continue;
    for (std::size_t begin = 0; begin < text.size();) {
      const std::size_t end = std::min(text.find('>', begin), text.size());
      tally.emplace_back(hash_of_value(trimmed(text.substr(begin, end - begin))), counts[level]);
      begin = end + 1;
    }
  }
  if (column.type() == ColumnType::Number && is_named_as_id(column)) {
    for (std::size_t row = 0; row < column.size(); ++row) tally.emplace_back(hash_of_value(column.text(row)), 1);
  }
  std::ranges::sort(tally);
  return tally;
}

}  // namespace

bool is_named_as_id(const Column& column) {
  const Names words = words_of(column.name());
  return !words.empty() &&
         (is_word_for_a_person(words.back()) || is_word_for_an_id(words.back()) || is_name_of_a_person(words));
}

bool picks_by_id(std::string_view query) {
  using expressions::TokenKind;
  bool follows_id = false;
  bool is_compared = false;
  for (const expressions::Token& token : expressions::tokens_of(query)) {
    if (is_compared && (token.kind == TokenKind::Text || token.kind == TokenKind::Number)) return true;
    if (is_one_of(ascii_lower(token.typed), {"=", "==", "<>", "!=", "in", "like"})) {
      is_compared = follows_id;
    } else if ((token.kind == TokenKind::Word || token.kind == TokenKind::QuotedName) && !token.is("not")) {
      follows_id = is_named_as_id(Column::of_texts(token.unquoted(), {}));
      is_compared = false;
    }
  }
  return false;
}

bool holds_people(const Column& column) {
  constexpr std::size_t fewest_people = 20;
  if (!is_named_as_id(column) || (column.is_category() && column.levels().size() < fewest_people)) return false;
  const Names words = words_of(column.name());
  return std::ranges::any_of(words, is_word_for_a_person) || is_name_of_a_person(words);
}

PrivateValues::PrivateValues(std::span<const Column> columns, std::size_t least_rows, const Names& public_names) {
  std::vector<std::uint64_t> common = {hash_of_value("")};
  for (const std::string& name : public_names) common.push_back(hash_of_value(name));
  std::vector<std::uint64_t> rare;
  for (const Column& column : columns) {
    const bool are_people = holds_people(column);
    std::size_t rare_rows = 0;
    const RowsByHash tally = rows_by_value(column);
    for (auto entry = tally.begin(); entry != tally.end();) {
      const std::uint64_t hash = entry->first;
      std::size_t rows = 0;
      for (; entry != tally.end() && entry->first == hash; ++entry) rows += entry->second;
      const bool is_rare = are_people || rows < least_rows;
      (is_rare ? rare : common).push_back(hash);
      if (is_rare) rare_rows += rows;
    }
    if (is_named_as_id(column) && 2 * rare_rows > column.size()) row_words_.push_back(ascii_lower(column.name()));
  }
  std::ranges::sort(common);
  std::ranges::sort(rare);
  rare.erase(std::unique(rare.begin(), rare.end()), rare.end());
  std::ranges::set_difference(rare, common, std::back_inserter(hashes_));
}

bool PrivateValues::has(std::string_view value) const {
  return std::ranges::binary_search(hashes_, hash_of_value(value));
}

bool PrivateValues::calls_a_row(std::string_view text) const {
  const std::string lower = ascii_lower(text);
  return std::ranges::any_of(row_words_, [&](const std::string& word) {
    for (std::size_t at = lower.find(word + ' '); at != std::string::npos; at = lower.find(word + ' ', at + 1)) {
      const std::size_t after = at + word.size() + 1;
      if ((at == 0 || !is_letter(lower[at - 1])) && after < lower.size() && is_digit(lower[after])) return true;
    }
    return false;
  });
}

bool PrivateValues::are_in(std::string_view text) const {
  if (calls_a_row(text)) return true;
  const auto spans = token_spans(text);
  for (std::size_t first = 0; first < spans.size(); ++first) {
    const std::size_t begin = spans[first].first;
    const std::string_view before = text.substr(0, begin);
    const bool opens_quote = before.ends_with(opening_quote) || before.ends_with('\'') || before.ends_with('"');
    for (std::size_t last = first; last < spans.size(); ++last) {
      const std::string_view value = text.substr(begin, spans[last].second - begin);
      const std::string_view after = text.substr(spans[last].second);
      const bool is_quoted =
          opens_quote && (after.starts_with(closing_quote) || after.starts_with('\'') || after.starts_with('"'));
      const bool has_letter = std::ranges::any_of(value, [](char c) { return is_in_word(c) && !is_digit(c); });
      const bool is_telling = value.size() >= shortest_telling_word || (has_letter && has_digit(value));
      if ((is_telling || (has_letter && (is_quoted || value.size() == text.size()))) && has(value)) return true;
      if (value.size() >= longest_private_value) break;
    }
  }
  return false;
}

bool PrivateValues::are_anywhere_in(const Json& tree) const {
  if (tree.is_string()) return are_in(tree.get_ref<const std::string&>());
  return tree.is_structured() && std::ranges::any_of(tree, [this](const Json& item) { return are_anywhere_in(item); });
}

std::string PrivateValues::removed_from(std::string_view text) const {
  if (!are_in(text)) return std::string(text);
  std::string kept;
  bool has_removed = false;
  for (std::size_t begin = 0; begin < text.size();) {
    // A full stop within quotes is part of a value.
    std::size_t end = begin;
    for (int depth = 0; end < text.size() && (depth > 0 || !text.substr(begin, end - begin).ends_with(". ")); ++end) {
      depth += text.substr(end).starts_with(opening_quote) ? 1 : text.substr(end).starts_with(closing_quote) ? -1 : 0;
    }
    const std::string_view sentence = text.substr(begin, end - begin);
    const bool is_private = are_in(sentence);
    if (!is_private) kept += sentence;
    has_removed = has_removed || is_private;
    begin = end;
  }
  return has_removed && !are_in(kept) ? std::string(trimmed(kept)) : std::string();
}

}  // namespace assay
