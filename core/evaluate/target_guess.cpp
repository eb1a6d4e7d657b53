// What a table suggests about its target.

#include <algorithm>
#include <cmath>

#include "core/evaluate/classes.h"
#include "core/evaluate/names.h"
#include "core/evaluate/target.h"

namespace assay::evaluate {
namespace {

/// Zero for a column that cannot be a target. A telling name outweighs the last place.
int target_likeness(const Column& column, bool is_last) {
  const std::size_t values = count_values(column, 2);
  if (values < 2 || values > most_classes || column.type() == ColumnType::DateTime) return 0;
  if (is_named_like_id(column.name())) return 0;
  const bool one_word = words_of(column.name()).size() == 1;
  int likeness = 1 + (is_last ? 3 : 0) + (values == 2 ? 1 : 0);
  if (has_word(column.name(), "target label outcome response relevance")) likeness += 6;
  if (one_word && has_word(column.name(), "y class")) likeness += 4;
  if (has_word(column.name(), "churn churned survived fraud converted diagnosis attrition exited defaulted")) {
    likeness += 5;
  }
  // Such a number beats a last column that has nothing else to say for it, unless that is a yes or no.
  const bool is_amount = has_word(column.name(), "price quality sales revenue value profit demand sold rating charges");
  if (is_amount) likeness += column.is_category() ? 2 : 4;
  return likeness;
}

}  // namespace

std::string guess_target(const Table& table, const Names& taken) {
  std::string best;
  int best_likeness = 1;
  for (const Column& column : table.columns()) {
    if (contains(taken, column.name())) continue;
    const int likeness = target_likeness(column, &column == &table.columns().back());
    if (likeness < best_likeness) continue;
    best = column.name();
    best_likeness = likeness;
  }
  return best;
}

Task guess_task(const Column& column) {
  if (column.is_category()) {
    const bool few = column.levels().size() <= most_classes;
    return few && classes_of(column).names.size() <= 2 ? Task::Binary : Task::Multiclass;
  }
  constexpr std::size_t most_numbered_classes = 30;
  const std::set<double> distinct = first_distinct(column, most_numbered_classes);
  if (distinct.size() == 2) return Task::Binary;
  const bool numbered = distinct.size() <= most_numbered_classes &&
                        std::ranges::all_of(distinct, [](double value) { return value == std::floor(value); });
  return numbered && has_word(column.name(), "class label category type species digit segment cluster")
             ? Task::Multiclass
             : Task::Regression;
}

std::string guess_positive(const Column& column) {
  const std::size_t values = count_values(column, most_classes);
  if (values == 0 || values > most_classes) return {};
  const Classes classes = classes_of(column.as_category());
  return classes.names[likely_positive(classes)];
}

}  // namespace assay::evaluate
