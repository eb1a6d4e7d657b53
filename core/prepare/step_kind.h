#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string_view>

#include "core/prepare/dataset.h"

namespace assay {

struct StepInput {
  const Table& table;
  const Step& step;
  bool scoring = false;  ///< use what the step learned before, and bring in no further rows
  Progress progress;

  /// On new data, where the step's form is not at hand: the remedies that the user has chosen so far.
  std::optional<Values> answers;
};

/// How a step decides which rows there are.
enum class RowEffect { None, Drops, Repeats, Combines };

struct StepOutcome {
  Table table;
  Names notes;
  Values learned;
  Values answer;                           ///< the settings that the step took from the input's answers
  std::map<std::string, Names> made_from;  ///< each new or changed column, with the columns that it needs
  RowEffect row_effect = RowEffect::None;
  Names row_keys;                 ///< the columns that decide the rows
  Rows origins;                   ///< where rows are repeated or dropped, the input row behind each
  bool reads_other_rows = false;  ///< its columns depend on which other rows there are, as a running total does

  /// For lineage, where `made_from` would mislead: the columns whose values a new one gives away in its own row.
  std::map<std::string, Names> restates;
};

enum class OtherTables { None, One, Several };

struct StepKind {
  std::string key;
  std::string title;
  std::string help;
  OtherTables others = OtherTables::None;
  Names learned_keys;  ///< all that it may put in Step::learned

  /// Set for a step that gives a new table, and leaves its own as it is. Names the new one after that.
  std::string (*name_result)(const std::string& table, const Values& settings) = nullptr;
  std::vector<Field> fields;
  std::function<std::string(const Step&)> describe;
  std::function<StepOutcome(const StepInput&)> apply;
  std::string topic;  ///< the name of its group
};

/// In the order of the menu, with related kinds grouped.
const std::vector<std::vector<StepKind>>& step_kind_groups();

/// Throws stored::NewerFormat for an unknown key.
const StepKind& step_kind(std::string_view key);

/// The form for this step, in which the columns of a joined table are offered as choices.
std::vector<Field> step_fields(const Step& step);

/// Refuses a required setting left empty, and then applies the step.
StepOutcome apply_step(const StepInput& input);

/// The same, with a refusal that names the step by its number, counted from 1. Given answers, the step
/// takes the one to its question, or else the refusal keeps its remedies.
StepOutcome apply_numbered_step(const StepInput& input, std::size_t number);

}  // namespace assay
