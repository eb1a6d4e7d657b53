#include "core/selection/preselection.h"

#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/selection/input/thinning.h"
#include "core/selection/models/attempt.h"

namespace assay::selection {
namespace {

std::vector<Field> preselection_fields() {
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
           .choices = evaluate::task_field(false).choices,
           .unset = "automatic"},
          {.key = "selected-by",
           .label = "Selected by",
           .help = "The method of that selection.",
           .kind = FieldKind::Choice,
           .choices = {method_choices().begin(), method_choices().end() - 1}},
          {.key = "selected-judge",
           .label = "Selection's judge",
           .help = "The model that judged features in that selection.",
           .kind = FieldKind::Choice,
           .choices = judge_choices()},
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

}  // namespace

Field preselection_field(std::string_view key) {
  const std::vector<Field> fields = preselection_fields();
  Field field = *std::ranges::find(fields, key, &Field::key);
  field.advanced = true;
  // These always have a value, which would mislead where no selection ran. A selection that did run gives its task.
  if (key == "selected-by" || key == "selected-judge") {
    field.shown_when = Condition{"selected-task", {"regression", "binary", "multiclass"}};
  }
  return field;
}

Names final_features(const Preselection& preselection, const Names& candidates) {
  if (preselection.selected.empty()) return candidates;
  Names features = candidates;
  std::erase_if(features,
                [&](const std::string& name) { return std::ranges::count(preselection.selected, name) == 0; });
  if (features.empty()) {
    throw Refusal(
        fmt::format("None of the selected features ({}) can be used here.", quoted_list(preselection.selected)),
        "selected", {{"Use all features", {{"selected", Names{}}}}});
  }
  return features;
}

Names reselect(const Preselection& preselection, const Table& table, const Names& candidates,
               const TrainingRows& training, const Progress& progress) {
  if (preselection.selected.empty() || preselection.selected_for.empty())
    return final_features(preselection, candidates);
  Names notes;
  const evaluate::Target target = evaluate::read_target(
      table, {.target = preselection.selected_for, .task = preselection.selected_task}, notes, "selected-for");
  Names features = candidates;
  std::erase(features, target.name);
  Rules rules{.pins = places_of(preselection.selected_pins, features),
              .bars = places_of(preselection.selected_bars, features),
              .criterion = preselection.selected_criterion};
  if (rules.bars.size() == features.size())
    refuse_setting("selected-bars", "No feature is left for the selection to choose.");

  Rows usable;
  std::ranges::remove_copy_if(training.rows, std::back_inserter(usable),
                              [&](Row row) { return is_blank(target.values[row]); });
  const Source source{table, features, &target, table.find(training.fold_by), training.seed};
  check_source(source, usable);
  const Rows sample = sample_rows(source, usable);
  const evaluate::Split split{.train = Thinning(target, sample, training.seed).thinned(sample)};
  rules.limit = preselection.selected_limit ? static_cast<std::size_t>(*preselection.selected_limit)
                                            : automatic_limit(split.train.size());

  Context context(cut_material(source, split), preselection.selected_judge, progress);
  const Attempt attempt = attempt_selection(context, preselection.selected_by, rules);
  Features chosen(attempt.search.path.data(), attempt.search.path.data() + attempt.size);
  // A model needs a feature, even where none seems to help.
  if (chosen.empty()) chosen = {context.by_promise(rules).front()};
  std::ranges::sort(chosen);
  Names names;
  for (const Feature feature : chosen) names.push_back(features[feature]);
  return names;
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
