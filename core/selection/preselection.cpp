#include "core/selection/preselection.h"

#include "core/base/refusal.h"
#include "core/base/wording.h"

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

Names reselect(const Preselection& preselection, const Table& /*table*/, const Names& candidates,
               const TrainingRows& /*training*/, const Progress& /*progress*/) {
  if (preselection.selected.empty() || preselection.selected_for.empty()) {
    return final_features(preselection, candidates);
  }
  refuse_setting("selected-for", "The selection cannot be repeated inside the evaluation splits.");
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
  return fmt::format(
      "The final model is limited to {}. The selection for {} was repeated inside every evaluation "
      "split, so it does not flatter the reported quality.",
      features, in_quotes(preselection.selected_for));
}

}  // namespace assay::selection
