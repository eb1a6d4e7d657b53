#include "core/project/monitoring.h"

#include <algorithm>

#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/boosting/follow_ups/monitor.h"
#include "core/boosting/result.h"
#include "core/prepare/scoring_input.h"
#include "core/project/naming.h"
#include "core/project/scoring.h"
#include "core/project/update.h"

namespace assay {

bool can_monitor(const Analysis& analysis) {
  return can_score(analysis) && dynamic_cast<const boosting::ScoringResult*>(analysis.run->result.get());
}

Recipe monitored_rows(ItemId model, ItemId table) {
  return {.kind = TableKind::Scores,
          .inputs = {{analysis_role, model}, {table_role, table}},
          .settings = {{"as-prepared", true}}};
}

bool is_monitored(const Recipe& recipe) { return value_of<bool>(recipe.settings, "as-prepared"); }

Analysis draft_monitor(const Project& project, ItemId model, ItemId rows) {
  const Analysis& checked = *project.find_analysis(model);
  const ItemId given = input_of(project.find_table(rows)->recipe.inputs, table_role);
  Analysis draft{
      .name = "Check on " + short_name(*project.find_table(given)),
      .kind = boosting::monitor_kind().key,
      .inputs = {{table_role, checked.table()}, {boosting::model_role, model}, {boosting::new_rows_role, rows}}};
  if (checked.kind == draft.kind) {
    draft.inputs[boosting::model_role] = checked.inputs.at(boosting::model_role);
    draft.inputs[boosting::earlier_refresh_role] = model;
  }
  return draft;
}

ItemId add_refresh(Project& project, ItemId model, const std::filesystem::path& file, const Values& options,
                   const Progress& progress) {
  const Analysis& old = *project.find_analysis(model);
  if (!can_monitor(old)) refuse("{} is not a boosting model, so it cannot be refreshed.", in_quotes(old.name));
  const Source source = import_to_score(old.run->data, file, options, progress.part(0, 0.1));
  const Recipe recipe = monitored_rows(model, project.add_table(source_name(source), prepare_dataset(source)));
  const ProjectTable rows = computed_table(project, {.name = automatic_name(project, recipe), .recipe = recipe},
                                           options, progress.part(0.1, 0.2));
  Analysis refresh = draft_monitor(project, model, project.add_table(rows.name, rows.data, rows.recipe));
  refresh.settings = {{"refresh", true}};
  refresh.run = computed_run(project, refresh, progress.part(0.2, 1));
  return project.add_analysis(std::move(refresh));
}

std::vector<Analysis> latest_models(const Project& project) {
  std::vector<Analysis> models;
  for (const Analysis& analysis : project.analyses) {
    const auto goes_on_from_it = [&](const Analysis& other) {
      return can_score(other) && (input_of(other.inputs, boosting::model_role) == analysis.id ||
                                  input_of(other.inputs, boosting::earlier_refresh_role) == analysis.id);
    };
    if (can_score(analysis) && std::ranges::none_of(project.analyses, goes_on_from_it)) models.push_back(analysis);
  }
  return models;
}

}  // namespace assay
