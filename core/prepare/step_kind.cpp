#include "core/prepare/step_kind.h"

#include <stdexcept>

#include "core/base/stored_checks.h"
#include "core/prepare/linked_data.h"
#include "core/prepare/steps/steps.h"

namespace assay {

const std::vector<std::vector<StepKind>>& step_kind_groups() {
  using namespace steps;
  const auto about = [](const std::string& topic, std::vector<StepKind> kinds) {
    for (StepKind& kind : kinds) kind.topic = topic;
    return kinds;
  };
  static const std::vector<std::vector<StepKind>> groups{
      about("Choose rows", {filter_kind(), where_kind(), distinct_kind(), pick_kind()}),
      about("Add a column", {arithmetic_kind(), ratio_kind(), bands_kind(), date_parts_kind(), days_kind(),
                             split_kind(), sequence_kind(), derive_kind()}),
      about("Change columns", {fill_kind(), merge_kind(), order_kind(), correct_kind(), retype_kind(), rename_kind(),
                               remove_kind(), many_columns_kind()}),
      about("Bring in a table", {join_kind(), append_kind()}),
      about("Make a new table", {summarise_kind(), history_kind(), widen_kind(), lengthen_kind()})};
  return groups;
}

const StepKind& step_kind(std::string_view key) {
  for (const auto& group : step_kind_groups()) {
    if (const auto found = std::ranges::find(group, key, &StepKind::key); found != group.end()) return *found;
  }
  stored::refuse_unknown("step", key);
}

std::vector<Field> step_fields(const Step& step) {
  std::vector<Field> fields = step_kind(step.kind).fields;
  if (step.others.empty()) return fields;
  for (Field& field : fields) {
    if (field.key.starts_with("other-")) field.choices = choices_of(step.others.front().source.table.names());
  }
  return fields;
}

StepOutcome apply_step(const StepInput& input) {
  input.progress.check();
  const StepKind& kind = step_kind(input.step.kind);
  const Values& settings = input.step.settings;
  if (kind.others != OtherTables::None && input.step.others.empty()) refuse("Choose the other table.");
  for (const Field& field : kind.fields) {
    if (field.required && is_shown(field, kind.fields, settings) && is_empty(current_value(field, settings))) {
      refuse_setting(field.key, "Fill in “{}”.", field.label);
    }
  }
  // A linked table that is brought in may hold only a sample of its rows.
  const Step whole = input.table.rows() == 0 ? input.step : with_whole_tables(input.step, input.progress);
  StepOutcome outcome = kind.apply({input.table, whole, input.scoring, input.progress, input.answers});
  // A project with such a value would not open again.
  for (const auto& [key, value] : outcome.learned) {
    if (!contains(kind.learned_keys, key)) throw std::logic_error("a step does not declare that it learns " + key);
  }
  return outcome;
}

StepOutcome apply_numbered_step(const StepInput& input, std::size_t number) {
  try {
    return apply_step(input);
  } catch (const Refusal& refusal) {
    const std::string message =
        fmt::format("Step {} ({}) cannot be applied. {}", number, describe_step(input.step), refusal.what());
    if (!input.answers || refusal.remedies().empty()) throw Refusal(message);
    const auto is_chosen = [&](const Remedy& remedy) {
      return changed(*input.answers, remedy.changes) == *input.answers;
    };
    const auto chosen = std::ranges::find_if(refusal.remedies(), is_chosen);
    if (chosen == refusal.remedies().end()) throw Refusal(message, refusal.setting(), refusal.remedies());

    Step answered = input.step;
    answered.settings = changed(answered.settings, chosen->changes);
    StepOutcome outcome = apply_numbered_step({input.table, answered, input.scoring, input.progress}, number);
    outcome.answer = chosen->changes;
    return outcome;
  }
}

}  // namespace assay
