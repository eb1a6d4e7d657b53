#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/schema.h"
#include "core/learn/target.h"
#include "core/table/table.h"

namespace assay::evaluate {

enum class Task { Regression, Binary, Multiclass, Ranking };

/// "regression", "binary", "multiclass" or "ranking".
std::string task_name(Task task);

inline bool has_classes(Task task) { return task == Task::Binary || task == Task::Multiclass; }

/// The loss that fits a task, where the user has chosen no other.
learn::Loss usual_loss(Task task);

/// What the user says about the column to predict. Whatever is left empty is guessed.
struct TargetSettings {
  std::string target;
  std::optional<Task> task;
  std::string positive;
};

Field target_field();
Field task_field();
Field task_field_without_ranking();

/// `target_key` is the setting that names the column.
Field positive_field(const std::string& target_key = "target");

struct Target {
  std::string name;
  Task task = Task::Regression;
  Names classes;               ///< empty for numbers; of two classes, the second is the positive one
  std::vector<double> values;  ///< for each row of the table: the number, or the index of its class, or blank
  Rows rows;                   ///< those that have a target, in ascending order

  /// For SplitPlan: each row's class, or nothing for numbers.
  std::span<const double> strata() const { return has_classes(task) ? values : std::span<const double>(); }

  /// How many of these rows, which all have a class, are in each.
  std::vector<std::size_t> class_counts(std::span<const Row> among) const;
};

/// Notes each guess, the rows set aside and any class of one row. Spellings of one class (Yes, yes, TRUE) are read as
/// one. Refuses a target that is blank, constant or unfit for the task, blaming the setting `target_key`.
Target read_target(const Table& table, const TargetSettings& settings, Names& notes,
                   const std::string& target_key = "target");

/// The column that most looks like something to predict, or nothing. Passes over those `taken` by other roles.
std::string guess_target(const Table& table, const Names& taken = {});

Task guess_task(const Column& column);

/// The value that means yes, or else the rarest.
std::string guess_positive(const Column& column);

}  // namespace assay::evaluate
