#include "core/selection/exports.h"
#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

/// A model starts with the same idea of what the rows are. The rest it reads from the selection itself.
Values study_settings(const Settings& settings) {
  return {{"fold-by", settings.fold_by},
          {"separate-rows", settings.separate_rows},
          {"keep-extremes", settings.keep_extremes},
          {"seed", static_cast<double>(settings.seed)}};
}

}  // namespace

void add_next_steps(const ViewModel& view_model, Section& section) {
  if (view_model.kept.empty()) return;
  Values boosting = study_settings(view_model.settings);
  Values uplift = boosting;
  std::string help = "Starts that analysis on the kept features.";
  if (view_model.verification) {
    help += " It repeats the selection inside its own folds, so its score is not flattered.";
    for (const char* key : {"target", "task", "positive", "validation", "time"}) {
      if (const auto given = view_model.outcome.settings.find(key); given != view_model.outcome.settings.end())
        boosting.insert(*given);
    }
    if (view_model.verification->task != evaluate::Task::Multiclass) uplift["outcome"] = view_model.settings.target;
  }
  const auto start = [&](std::string label, std::string kind, Values settings) {
    return Action{.label = std::move(label),
                  .help = help,
                  .kind = ActionKind::Start,
                  .target = std::move(kind),
                  .changes = std::move(settings)};
  };
  section.actions.push_back(start("Boost on these features", "boost", std::move(boosting)));
  section.actions.push_back(start("Uplift on these features", "uplift", std::move(uplift)));
  section.actions.push_back(
      {.label = "Export reduced table",
       .help = "Every row with the identifiers, the kept features and the target. A model tested on that table "
               "cannot know of the selection, and may look too good.",
       .kind = ActionKind::Export,
       .target = std::string(reduced_export)});
}

}  // namespace assay::selection
