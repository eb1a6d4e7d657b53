#include "core/prepare/respelling.h"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "core/analysis/yes_no.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/convert.h"
#include "core/import/typing/categories.h"
#include "core/prepare/recode.h"

namespace assay {
namespace {

/// Equal for spellings of one value, and empty for a text that has no such spellings.
using SpellingKey = std::string (*)(std::string_view);

/// Works on the digits, for a code may be longer than a number holds.
std::string number_key(std::string_view text) {
  text = trimmed(text);
  const bool is_negative = take_prefix(text, "-");
  std::string_view whole = take_digits(text);
  const bool has_comma = take_prefix(text, ",");
  std::string_view fraction = has_comma || take_prefix(text, ".") ? take_digits(text) : "";
  const bool may_be_thousands = has_comma && fraction.size() == 3;
  if (whole.empty() || !text.empty() || may_be_thousands) return {};
  whole.remove_prefix(std::min(whole.find_first_not_of('0'), whole.size()));
  fraction = fraction.substr(0, fraction.find_last_not_of('0') + 1);
  return fmt::format("{}{}.{}", is_negative ? "-" : "", whole, fraction);
}

std::string answer_key(std::string_view text) {
  const std::optional<bool> answer = yes_or_no(text);
  if (!answer) return {};
  return *answer ? "yes" : "no";
}

/// The new text of each level in `strangers` whose key is that of just one level of the model.
std::unordered_map<std::size_t, std::string_view> matches_by(SpellingKey key_of, const Names& texts,
                                                             const std::vector<std::size_t>& strangers,
                                                             const Names& known) {
  std::unordered_map<std::string, std::string_view> spellings;  // empty where the model itself has several
  for (const std::string& level : known) {
    const auto [entry, is_new] = spellings.try_emplace(key_of(level), level);
    if (!is_new || entry->first.empty()) entry->second = {};
  }
  std::unordered_map<std::size_t, std::string_view> matches;
  for (const std::size_t level : strangers) {
    const auto found = spellings.find(key_of(texts[level]));
    if (found != spellings.end() && !found->second.empty()) matches.emplace(level, found->second);
  }
  return matches;
}

/// Beside “M”, “F” is no answer; and nor is 1 beside 2.
bool are_answers(const Names& levels) {
  const auto is_other_number = [](const std::string& level) { return !yes_or_no(level) && !number_key(level).empty(); };
  const auto answers =
      std::ranges::count_if(levels, [](const std::string& level) { return yes_or_no(level).has_value(); });
  return 2 * answers > std::ssize(levels) && std::ranges::none_of(levels, is_other_number);
}

}  // namespace

Column in_spelling_of(const Column& column, const Column& model, Names& notes) {
  const std::unordered_set<std::string_view> known(model.levels().begin(), model.levels().end());
  Names texts = column.levels();
  std::vector<std::size_t> strangers;
  for (std::size_t level = 0; level < texts.size(); ++level) {
    if (!known.contains(texts[level])) strangers.push_back(level);
  }
  if (strangers.empty()) return column;

  const auto adopt = [&](const std::unordered_map<std::size_t, std::string_view>& matches) {
    for (const auto& [level, text] : matches) texts[level] = text;
    std::erase_if(strangers, [&](std::size_t level) { return matches.contains(level); });
  };
  adopt(matches_by(number_key, texts, strangers, model.levels()));
  if (are_answers(model.levels()) && are_answers(column.levels())) {
    adopt(matches_by(answer_key, texts, strangers, model.levels()));
  }
  // Two identifiers may differ only in case by chance, but most of them do not.
  const auto by_case = matches_by(reading::spelling_key, texts, strangers, model.levels());
  if (2 * by_case.size() >= strangers.size()) adopt(by_case);

  const auto [typed, respelt] = std::ranges::mismatch(column.levels(), texts);
  if (respelt == texts.end()) return column;
  notes.push_back(fmt::format("The values of {} are spelt differently here: {} is read as {}.",
                              in_quotes(column.name()), in_quotes(*typed), in_quotes(*respelt)));
  return recoded(column.name(), column.codes(), texts);
}

bool spells_out_flags(const Column& typed, const Column& model) {
  const auto is_word = [](const std::string& level) { return yes_or_no(level) && number_key(level).empty(); };
  const auto is_flag = [](double number) { return number == 0 || number == 1 || is_blank(number); };
  const bool has_sexes = contains(typed.levels(), "m", case_folded);  // where “F” is not false
  return model.type() == ColumnType::Number && std::ranges::any_of(typed.levels(), is_word) && !has_sexes &&
         std::ranges::all_of(model.numbers(), is_flag);
}

Column flags_from_words(const Column& column, Names& notes) {
  std::vector<double> of_level;
  Names unread;
  for (const std::string& level : column.levels()) {
    const std::optional<bool> answer = yes_or_no(level);
    of_level.push_back(answer ? static_cast<double>(*answer) : parse_number(level).value_or(blank));
    if (is_blank(of_level.back())) unread.push_back(level);
  }
  std::vector<double> flags;
  for (const Code code : column.codes()) {
    flags.push_back(code == blank_code ? blank : of_level[static_cast<std::size_t>(code)]);
  }
  notes.push_back(fmt::format("The words in {} are read as 1 for yes and 0 for no{}.", in_quotes(column.name()),
                              unread.empty() ? "" : fmt::format(", and {} as blank", quoted_list(unread))));
  return Column::of_numbers(column.name(), std::move(flags));
}

}  // namespace assay
