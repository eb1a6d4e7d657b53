#include "core/selection/preselection.h"

#include <algorithm>

#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/selection/input/problem.h"
#include "core/selection/models/attempt.h"

namespace assay::selection {
namespace {

std::vector<Field> preselection_fields() {
  // A choice always has a value, which would mislead where no selection ran. A selection that did run gives its task.
  const Condition once_run{"selected-task", keys_of(evaluate::task_field_without_ranking().choices)};
  std::vector<Choice> keeping_columns = method_choices();
  std::erase_if(keeping_columns,
                [](const Choice& choice) { return enumerator_of<Method>(choice) == Method::Components; });
  return {{.key = "selected",
           .label = "Selected features",
           .help = "The only features of the final model. A feature selection fills this in.",
           .kind = FieldKind::Columns,
           .unset = "all"},
          {.key = "selected-for",
           .label = "Selected for",
           .help = "The target that those features were selected for. The selection is then repeated inside every "
                   "evaluation split, so that it cannot flatter the score.",
           .kind = FieldKind::Column},
          {.key = "selected-task",
           .label = "Selection's task",
           .help = "How the selection read that target.",
           .kind = FieldKind::Choice,
           .choices = evaluate::task_field_without_ranking().choices,
           .unset = "automatic"},
          {.key = "selected-positive",
           .label = "Selection's positive class",
           .help = "The value of that target that the selection told from the others.",
           .kind = FieldKind::Level,
           .unset = "automatic",
           .level_of = "selected-for",
           .shown_when = Condition{"selected-task", {"binary"}}},
          {.key = "selected-by",
           .label = "Selected by",
           .help = "The method of that selection.",
           .kind = FieldKind::Choice,
           .choices = keeping_columns,
           .shown_when = once_run},
          {.key = "selected-judge",
           .label = "Selection's judge",
           .help = "The model that judged features in that selection.",
           .kind = FieldKind::Choice,
           .choices = judge_choices(),
           .shown_when = once_run},
          {.key = "selected-criterion",
           .label = "Selection's criterion",
           .help = "What stopped that selection, if it was stepwise.",
           .kind = FieldKind::Choice,
           .choices = criterion_choices(),
           .shown_when = Condition{"selected-by", {"stepwise"}}},
          {.key = "selected-limit",
           .label = "Selection's limit",
           .help = "The most features that the selection could keep.",
           .kind = FieldKind::Integer,
           .min = 1,
           .unset = "automatic"},
          {.key = "selected-pins",
           .label = "Pinned in selection",
           .help = "Features that the selection had to keep.",
           .kind = FieldKind::Columns},
          {.key = "selected-bars",
           .label = "Barred in selection",
           .help = "Features that the selection could not keep.",
           .kind = FieldKind::Columns}};
}

/// Those of the selection that is to be repeated.
Settings settings_of(const Preselection& preselection) {
  Settings settings{.method = preselection.selected_by,
                    .max_features = preselection.selected_limit,
                    .pin = preselection.selected_pins,
                    .bar = preselection.selected_bars,
                    .judge = preselection.selected_judge,
                    .criterion = preselection.selected_criterion};
  settings.target = preselection.selected_for;
  settings.task = preselection.selected_task;
  settings.positive = preselection.selected_positive;
  return settings;
}

}  // namespace

Field preselection_field(std::string_view key) {
  const std::vector<Field> fields = preselection_fields();
  Field field = *std::ranges::find(fields, key, &Field::key);
  field.advanced = true;
  return field;
}

Names final_features(const Preselection& preselection, const Names& candidates) {
  if (preselection.selected.empty()) return candidates;
  Names features = candidates;
  std::erase_if(features, [&](const std::string& name) { return !contains(preselection.selected, name); });
  if (features.empty()) {
    throw Refusal(
        fmt::format("None of the selected features ({}) can be used here.", quoted_list(preselection.selected)),
        "selected", {{"Use all features", {{"selected", Names{}}}}});
  }
  return features;
}

Names reselect(const Preselection& preselection, const Table& table, const Names& candidates,
               std::span<const Row> training, const study::Study& study, const Progress& progress) {
  if (preselection.selected.empty() || preselection.selected_for.empty())
    return final_features(preselection, candidates);
  const Settings settings = settings_of(preselection);
  Names unread_notes;
  const evaluate::Target target = evaluate::read_target(table, settings, unread_notes, "selected-for");
  Names features = candidates;
  std::erase(features, target.name);
  if (places_of(settings.bar, features).size() == features.size())
    refuse_setting("selected-bars", "No feature is left for the selection to choose.");

  Rows usable(training.begin(), training.end());
  std::erase_if(usable, [&](Row row) { return is_blank(target.values[row]); });
  const Source source{.table = table, .features = features, .target = &target, .study = study};
  const Problem problem = pose_problem(source, usable, settings);
  Context context(problem.material({.train = problem.rows}), settings.judge, progress);
  Features chosen = attempt_selection(context, settings.method, problem.rules).chosen();
  // A model needs a feature, even where none seems to help.
  if (chosen.empty()) chosen = {context.by_promise(problem.rules).front()};
  std::ranges::sort(chosen);
  return names_of(chosen, features);
}

std::string preselection_note(const Preselection& preselection) {
  if (preselection.selected.empty()) return {};
  const std::string features = counted(preselection.selected.size(), "selected feature");
  if (preselection.selected_for.empty()) {
    return fmt::format(
        "The model is limited to {}, taken as given. If these rows' outcomes guided that choice, the "
        "reported quality is too good.",
        features);
  }
  const bool steered = !preselection.selected_pins.empty() || !preselection.selected_bars.empty();
  return fmt::format(
      "The final model is limited to {}. The selection for {} was repeated inside every evaluation "
      "split, so it does not flatter the reported quality.{}",
      features, in_quotes(preselection.selected_for),
      steered ? " Pins and bars are taken as given: if the results suggested them, they can flatter it." : "");
}

}  // namespace assay::selection
