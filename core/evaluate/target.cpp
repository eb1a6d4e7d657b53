#include "core/evaluate/target.h"

#include <algorithm>
#include <cmath>

#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/evaluate/classes.h"

namespace assay::evaluate {
namespace {

constexpr double largest_target = 1e100;  ///< squares of squares must stay finite

/// Names the target's two classes, and gives the index that each of `classes` takes.
std::vector<std::size_t> arrange_two(const Column& category, const Classes& classes, const std::string& positive,
                                     Target& target, Names& notes) {
  const std::size_t chosen = positive.empty() ? likely_positive(classes) : class_named(category, classes, positive);
  const std::string& name = classes.names[chosen];
  if (positive.empty()) notes.push_back(fmt::format("{} was taken as the positive class.", in_quotes(name)));
  const bool one_against_rest = classes.names.size() > 2;
  if (one_against_rest) {
    notes.push_back(
        fmt::format("Every value of {} but {} counts as negative.", in_quotes(target.name), in_quotes(name)));
  }
  target.classes = {one_against_rest ? "not " + name : classes.names[1 - chosen], name};
  std::vector<std::size_t> places(classes.names.size());
  places[chosen] = 1;
  return places;
}

std::vector<std::size_t> arrange_many(const Classes& classes, bool sort_by_name, Target& target) {
  target.classes = classes.names;
  if (sort_by_name) std::ranges::sort(target.classes);
  std::vector<std::size_t> places;
  for (const std::string& name : classes.names) {
    places.push_back(static_cast<std::size_t>(std::ranges::find(target.classes, name) - target.classes.begin()));
  }
  return places;
}

void note_lone_classes(const Target& target, Names& notes) {
  const std::vector<std::size_t> counts = target.class_counts(target.rows);
  Names lone;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] == 1) lone.push_back(target.classes[i]);
  }
  if (lone.empty()) return;
  notes.push_back(fmt::format("{} {} in one row only, which is too few both to learn from and to test on.",
                              quoted_list(lone), lone.size() == 1 ? "occurs" : "each occur"));
}

[[noreturn]] void refuse_constant(const Column& column, Row row, const std::string& key) {
  refuse_setting(key, "{} has only one value, {}, so there is nothing to predict.", in_quotes(column.name()),
                 in_quotes(column.text(row)));
}

void read_classes(const Column& column, const TargetSettings& settings, const std::string& key, Target& target,
                  Names& notes) {
  const std::size_t spellings = count_values(column, most_classes);
  const auto refuse_many = [&] {
    refuse_setting(key, "{} has more than {} different values, which is too many to predict as classes.",
                   in_quotes(column.name()), most_classes);
  };
  if (spellings > (column.is_category() ? 10 * most_classes : most_classes)) refuse_many();
  const Column category = column.as_category();
  const Classes classes = classes_of(category);
  if (classes.names.size() > most_classes) refuse_many();
  if (classes.names.size() < 2) refuse_constant(column, target.rows.front(), key);
  if (classes.names.size() < category.levels().size()) {
    notes.push_back(fmt::format("The {} spellings in {} were read as {}.", category.levels().size(),
                                in_quotes(target.name), quoted_list(classes.names)));
  }
  const std::vector<std::size_t> places = target.task == Task::Binary
                                              ? arrange_two(category, classes, settings.positive, target, notes)
                                              : arrange_many(classes, column.is_category(), target);
  target.values.assign(column.size(), blank);
  for (const Row row : target.rows) {
    target.values[row] = static_cast<double>(places[classes.of_level[static_cast<std::size_t>(category.codes()[row])]]);
  }
  note_lone_classes(target, notes);
}

void read_numbers(const Column& column, const std::string& key, Target& target) {
  if (column.type() != ColumnType::Number) {
    refuse_setting(key, "{} holds {}, such as {}, but {} needs numbers.", in_quotes(column.name()),
                   column.is_category() ? "text" : "dates", in_quotes(column.text(target.rows.front())),
                   task_name(target.task));
  }
  if (first_distinct(column, 1).size() < 2) refuse_constant(column, target.rows.front(), key);
  target.values.assign(column.numbers().begin(), column.numbers().end());
  double largest = 0;
  for (const Row row : target.rows) largest = std::max(largest, std::abs(target.values[row]));
  if (largest > largest_target || largest < 1 / largest_target) {
    refuse_setting(key, "{} has numbers as {} as {}, which cannot be modelled. Rescale it, or take its logarithm.",
                   in_quotes(column.name()), largest > 1 ? "large" : "small", largest);
  }
}

std::string task_in_words(const Target& target) {
  if (target.task == Task::Regression) return "a number (regression)";
  return fmt::format("one of {} classes ({})", target.classes.size(), task_name(target.task));
}

}  // namespace

std::string task_name(Task task) { return choice_for(task_field().choices, task).key; }

learn::Loss usual_loss(Task task) {
  if (task == Task::Regression) return learn::Loss::Squared;
  if (task == Task::Ranking) return learn::Loss::LambdaMart;
  return task == Task::Binary ? learn::Loss::Logistic : learn::Loss::Softmax;
}

Field target_field() {
  return {.key = "target", .label = "Target", .help = "The column to predict.", .kind = FieldKind::Column};
}

Field task_field() {
  return {.key = "task",
          .label = "Task",
          .help = "What kind of thing the target is. It is guessed from the target's values.",
          .kind = FieldKind::Choice,
          .choices = {{"regression", "A number", Task::Regression},
                      {"binary", "Yes or no", Task::Binary},
                      {"multiclass", "One of several classes", Task::Multiclass},
                      {"ranking", "An order within groups", Task::Ranking}},
          .unset = "automatic"};
}

Field task_field_without_ranking() {
  Field field = task_field();
  std::erase_if(field.choices, [](const Choice& choice) { return enumerator_of<Task>(choice) == Task::Ranking; });
  return field;
}

Field positive_field(const std::string& target_key) {
  return {
      .key = "positive",
      .label = "Positive class",
      .help = "The value whose probability is predicted. By default it is the one that means yes, or else the rarer.",
      .kind = FieldKind::Level,
      .unset = "automatic",
      .level_of = target_key};
}

std::vector<std::size_t> Target::class_counts(std::span<const Row> among) const {
  std::vector<std::size_t> counts(classes.size());
  for (const Row row : among) ++counts[static_cast<std::size_t>(values[row])];
  return counts;
}

Target read_target(const Table& table, const TargetSettings& settings, Names& notes, const std::string& target_key) {
  const Column& column = table.column(settings.target, target_key);
  Target target{.name = column.name()};
  target.rows.reserve(column.size());
  for (Row row = 0; row < column.size(); ++row) {
    if (!column.is_blank_at(row)) target.rows.push_back(row);
  }
  if (target.rows.empty()) {
    refuse_setting(target_key, "{} is blank in every row, so there is nothing to predict.", in_quotes(column.name()));
  }
  if (const std::size_t blanks = column.size() - target.rows.size(); blanks > 0) {
    notes.push_back(fmt::format("{} without a value for {} {} set aside.", counted(blanks, "row"),
                                in_quotes(column.name()), blanks == 1 ? "was" : "were"));
  }
  if (settings.task) {
    target.task = *settings.task;
  } else {
    target.task = settings.positive.empty() ? guess_task(column) : Task::Binary;
  }
  if (has_classes(target.task)) {
    read_classes(column, settings, target_key, target, notes);
  } else {
    read_numbers(column, target_key, target);
  }
  if (!settings.task) {
    notes.push_back(fmt::format("{} was taken to be {}.", in_quotes(target.name), task_in_words(target)));
  }
  return target;
}

}  // namespace assay::evaluate
