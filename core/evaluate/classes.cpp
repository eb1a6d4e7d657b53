#include "core/evaluate/classes.h"

#include <algorithm>
#include <unordered_map>

#include "core/analysis/yes_no.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/evaluate/names.h"
#include "core/table/cell_counts.h"

namespace assay::evaluate {

std::set<double> first_distinct(const Column& column, std::size_t most) {
  std::set<double> distinct;
  for (const double number : column.numbers()) {
    if (!is_blank(number)) distinct.insert(number);
    if (distinct.size() > most) break;
  }
  return distinct;
}

std::size_t count_values(const Column& column, std::size_t most) {
  return column.is_category() ? column.levels().size() : first_distinct(column, most).size();
}

Classes classes_of(const Column& category) {
  const Names& levels = category.levels();
  const std::vector<Row> level_counts = rows_by_level(category);
  const auto is_answer = [](const std::string& level) { return yes_or_no(level).has_value(); };
  const bool answers = levels.size() > 2 && std::ranges::all_of(levels, is_answer);

  Classes classes;
  std::unordered_map<std::string, std::size_t> known;
  std::vector<std::size_t> commonest_spelling;
  for (std::size_t level = 0; level < levels.size(); ++level) {
    const std::string key = answers ? std::to_string(*yes_or_no(levels[level])) : folded(levels[level]);
    const auto [entry, is_new] = known.try_emplace(key, classes.counts.size());
    if (is_new) {
      classes.counts.push_back(0);
      commonest_spelling.push_back(level);
    }
    const std::size_t index = entry->second;
    classes.of_level.push_back(index);
    classes.counts[index] += level_counts[level];
    if (level_counts[level] > level_counts[commonest_spelling[index]]) commonest_spelling[index] = level;
  }
  for (const std::size_t level : commonest_spelling) classes.names.push_back(levels[level]);
  return classes;
}

std::size_t likely_positive(const Classes& classes) {
  for (std::size_t i = 0; i < classes.names.size(); ++i) {
    if (yes_or_no(classes.names[i]).value_or(false)) return i;
  }
  const auto rank = [&](std::size_t i) {
    const bool means_no = !yes_or_no(classes.names[i]).value_or(true) || has_word(classes.names[i], "no not non none");
    return std::pair(means_no, classes.counts[i]);
  };
  std::size_t best = 0;
  for (std::size_t i = 1; i < classes.names.size(); ++i) {
    if (rank(i) < rank(best) || (rank(i) == rank(best) && classes.names[i] > classes.names[best])) best = i;
  }
  return best;
}

std::size_t class_named(const Column& category, const Classes& classes, const std::string& name) {
  const Names& levels = category.levels();
  auto level = std::ranges::find(levels, name);
  if (level == levels.end()) level = std::ranges::find(levels, folded(name), folded);
  if (level == levels.end() && yes_or_no(name)) level = std::ranges::find(levels, yes_or_no(name), yes_or_no);
  if (level == levels.end()) {
    refuse_setting("positive", "{} never has the value {}. Its values are {}.", in_quotes(category.name()),
                   in_quotes(name), quoted_list(classes.names));
  }
  return classes.of_level[static_cast<std::size_t>(level - levels.begin())];
}

}  // namespace assay::evaluate
