#include "core/selection/exports.h"
#include "core/selection/findings/sections.h"
#include "core/selection/preselection.h"

namespace assay::selection {
namespace {

/// What any model of the kept features needs, to repeat the selection inside its own splits.
Values handed_on(const Scene& scene) {
  const Settings& settings = scene.settings;
  Preselection preselection{.selected = scene.outcome.names(scene.kept)};
  if (scene.verification) {
    preselection = {.selected = preselection.selected,
                    .selected_for = settings.target,
                    .selected_task = scene.verification->task,
                    .selected_positive = settings.positive,
                    .selected_by = settings.method,
                    .selected_judge = settings.judge,
                    .selected_criterion = settings.criterion,
                    .selected_limit = static_cast<int>(scene.size),
                    .selected_pins = settings.pin,
                    .selected_bars = settings.bar};
  }
  Schema<Preselection> schema;
  add_preselection(schema);
  Names included = settings.include;
  append(included, settings.pin);
  return changed(schema.write(preselection), {{"ignore", settings.ignore},
                                              {"include", included},
                                              {"fold-by", settings.fold_by},
                                              {"separate-rows", settings.separate_rows},
                                              {"keep-extremes", settings.keep_extremes},
                                              {"seed", static_cast<double>(settings.seed)}});
}

}  // namespace

void add_next_steps(const Scene& scene, Section& section) {
  if (scene.kept.empty()) return;
  Values boosting = handed_on(scene);
  Values uplift = boosting;
  std::string help = "Starts that analysis on the kept features.";
  if (scene.verification) {
    help += " It repeats the selection inside its own folds, so its score is not flattered.";
    for (const char* key : {"target", "task", "positive", "validation", "time"}) {
      if (const auto given = scene.outcome.settings.find(key); given != scene.outcome.settings.end())
        boosting.insert(*given);
    }
    if (scene.verification->task != evaluate::Task::Multiclass) uplift["outcome"] = scene.settings.target;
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
       .help = "Saves every row with the identifiers, the kept features and the target. A model scored on that file "
               "cannot know of the selection, and may look too good.",
       .kind = ActionKind::Export,
       .target = std::string(reduced_export)});
}

}  // namespace assay::selection
