#include "core/import/typing/categories.h"

#include "core/base/text.h"
#include "core/import/cells/missing.h"
#include "core/import/cells/spaces.h"
#include "core/import/typing/dictionary.h"

namespace assay::reading {
namespace {

constexpr std::size_t levels_to_look_at = 1000;

template <class Test>
double share_of_levels(const Names& levels, Test test) {
  const auto first = std::span(levels).first(std::min(levels.size(), levels_to_look_at));
  const auto count = std::ranges::count_if(first, [&](const std::string& level) { return test(trimmed(level)); });
  return static_cast<double>(count) / static_cast<double>(std::max<std::size_t>(first.size(), 1));
}

/// Namibia among country codes, or North America among sales regions.
bool na_is_a_place(const Names& levels) {
  const auto has = [&](std::initializer_list<std::string_view> words) {
    return share_of_levels(levels, [&](std::string_view level) { return is_one_of(level, words); }) > 0;
  };
  const auto is_country = [](std::string_view level) {
    return level.size() == 2 && std::ranges::all_of(level, is_upper);
  };
  if (levels.size() < 2 || !has({"NA"})) return false;
  return has({"EMEA", "APAC", "LATAM"}) || (share_of_levels(levels, is_country) > 0.6 && !has({"YES"}));
}

/// One word with digits, slashes or capitals inside it, as in aB3x.
bool is_token(std::string_view text) {
  const auto rises = [](char before, char after) { return is_lower(before) && is_upper(after); };
  return text.find(' ') == std::string_view::npos &&
         (has_digit(text) || text.starts_with('/') || std::ranges::adjacent_find(text, rises) != text.end());
}

/// Identifiers, paths and free text, in which letter case may tell two things apart.
bool case_matters(const std::string& name, const Texts& texts) {
  constexpr std::size_t many = 20;
  const Names words = letter_runs_of(name);
  if (!words.empty() &&
      is_one_of(words.back(), {"id", "uid", "userid", "uuid", "guid", "key", "token", "hash", "url"})) {
    return true;
  }
  const std::size_t levels = texts.levels.size();
  const std::size_t rows = texts.codes.size();
  const auto is_path = [](std::string_view level) { return level.find('>', 1) != std::string_view::npos; };
  return (levels > many && 10 * levels > 9 * rows) || share_of_levels(texts.levels, is_path) > 0.25 ||
         ((levels > many || 2 * levels > rows) && share_of_levels(texts.levels, is_token) > 0.5);
}

/// What to do with one column's levels.
struct Tidying {
  const ImportOptions& options;
  bool keeps_words = false;
  bool keeps_na = false;
  bool folds_case = false;

  bool means_missing(std::string_view word) const {
    return is_declared_missing(word, options.missing) ||
           (!keeps_words && is_missing_text(word) && !(keeps_na && word == "NA"));
  }

  bool leaves_alone(std::string_view level) const {
    const std::string_view word = trimmed(level);
    return !word.empty() && word.size() == level.size() && !means_missing(word) && is_ascii(word);
  }

  std::string spelling(const std::string& level) const {
    return options.keep_spellings ? level : composed(trimmed(with_plain_spaces(level)));
  }
  std::string key(const std::string& level) const { return folds_case ? spelling_key(level) : spelling(level); }
};

struct Spellings {
  std::size_t commonest = 0;  ///< a level of the text as typed
  std::size_t count = 0;
};

void merge_levels(Texts& texts, const Tidying& tidying, Category& category, const Progress& progress) {
  const std::vector<Row> counts = texts.counts();
  Dictionary keys;
  std::vector<Code> new_code(texts.levels.size(), blank_code);
  std::vector<Spellings> groups;
  for (std::size_t level = 0; level < texts.levels.size(); ++level) {
    if (level % levels_between_checks == 0) progress.check();
    const std::string_view word = trimmed(texts.levels[level]);
    if (word.empty()) continue;
    if (tidying.means_missing(word)) {
      if (!contains(category.missing_words, word)) category.missing_words.emplace_back(word);
      continue;
    }
    new_code[level] = keys.code_of(tidying.key(texts.levels[level]));
    if (new_code[level] == blank_code) continue;  // it holds only invisible characters
    const auto index = static_cast<std::size_t>(new_code[level]);
    if (index == groups.size()) groups.push_back({.commonest = level});
    if (counts[level] > counts[groups[index].commonest]) groups[index].commonest = level;
    if (++groups[index].count == 2) ++category.merged_levels;
  }

  const auto first_merged = std::ranges::find_if(groups, [](const Spellings& group) { return group.count > 1; });
  for (std::size_t level = 0; level < texts.levels.size(); ++level) {
    if (new_code[level] == first_merged - groups.begin()) category.merged.push_back(texts.levels[level]);
  }
  if (groups.size() < texts.levels.size()) {
    for (Code& code : texts.codes) code = code == blank_code ? code : new_code[static_cast<std::size_t>(code)];
  }
  Names levels = keys.take_levels();
  for (std::size_t i = 0; i < groups.size(); ++i) levels[i] = tidying.spelling(texts.levels[groups[i].commonest]);
  texts.levels = std::move(levels);
}

}  // namespace

std::string spelling_key(std::string_view text) {
  std::string key = loosely_folded(trimmed(with_plain_spaces(text)));
  if (key.size() > 1 && key.back() == '.' && is_in_word(key[key.size() - 2])) key.pop_back();
  return key;
}

Category make_category(const std::string& name, Texts texts, const ImportOptions& options, const Progress& progress) {
  if (!texts.stored.empty()) texts.respell_levels();
  Category category{.column = Column::of_codes(name, {}, {}), .na_is_a_place = na_is_a_place(texts.levels)};
  const Tidying tidying{.options = options,
                        .keeps_words = contains(options.keep_na, name),
                        .keeps_na = category.na_is_a_place && !is_declared_missing("NA", options.missing),
                        .folds_case = !options.keep_spellings && !case_matters(name, texts)};
  category.na_is_a_place = tidying.keeps_na;
  const auto is_untidy = [&](std::string_view level) { return !tidying.leaves_alone(level); };
  if (tidying.folds_case || texts.has_level(is_untidy)) {
    merge_levels(texts, tidying, category, progress);
  }
  category.column = Column::of_codes(name, std::move(texts.codes), std::move(texts.levels));
  return category;
}

}  // namespace assay::reading
