#include "core/project/update.h"

#include "core/base/wording.h"
#include "core/catalogue/catalogue.h"
#include "core/prepare/linked_data.h"
#include "core/prepare/replay.h"
#include "core/prepare/scoring.h"
#include "core/project/linked/linked_run.h"
#include "core/project/scoring.h"

namespace assay {
namespace {

const Run& run_behind(const Project& project, ItemId id) {
  const Analysis& analysis = *project.find_analysis(id);
  if (!analysis.run) refuse("{} has not been run.", in_quotes(analysis.name));
  return *analysis.run;
}

Source exported_by(const Project& project, ItemId analysis, const std::string& what, const Progress& progress) {
  const Run& run = run_behind(project, analysis);
  const Values decisions = project.output_of(analysis).decisions;
  const std::string& name = project.name_of(analysis);
  Names notes;
  if (holds_sample(run.data)) notes.push_back(sample_export_note(run.data));
  if (!run.result->chosen_columns(decisions).empty()) {
    notes.push_back(fmt::format(
        "{} chose these columns on these same rows, so a model that is tested on this table may look too good. "
        "One that is built on the selection itself does not.",
        in_quotes(name)));
  }
  return named_source(name, run.result->exported(what, run.data.table, decisions, progress), std::move(notes));
}

Source made_by(const Project& project, const Recipe& recipe, const Progress& progress) {
  const ItemId table = input_of(recipe.inputs, table_role);
  if (recipe.kind == TableKind::Derived) {
    return source_from(project.name_of(table), project.find_table(table)->data);
  }
  const ItemId analysis = recipe.inputs.at(analysis_role);
  if (recipe.kind == TableKind::Exported)
    return exported_by(project, analysis, value_of<std::string>(recipe.settings, "export"), progress);
  const Run& run = run_behind(project, analysis);
  if (!can_score(*project.find_analysis(analysis))) {
    refuse("{} has no model that can score rows.", in_quotes(project.name_of(analysis)));
  }
  Dataset rows = from_source(project, table);
  if (rows.source.link) rows = prepare_dataset(named_source(project.name_of(table), all_rows_of(rows, progress)));
  Scored scored =
      score_table(run, project.name_of(table), rows, recipe.settings, project.output_of(analysis).decisions, progress);
  return named_source(fmt::format("{}, scored by {}", project.name_of(table), in_quotes(project.name_of(analysis))),
                      std::move(scored.table), std::move(scored.summary.notes));
}

}  // namespace

std::vector<Field> recipe_fields(TableKind kind) {
  if (kind == TableKind::Exported) return {{.key = "export"}};
  if (kind != TableKind::Scores) return {};
  std::vector<Field> fields = scoring_schema().fields();
  fields.push_back({.key = "contributions", .kind = FieldKind::Flag});
  fields.push_back({.key = "reasons", .kind = FieldKind::Flag});
  append(fields, answer_fields());
  append(fields, import_fields());
  return fields;
}

OtherTable other_table(const ProjectTable& table) {
  OtherTable other{table.id, table.name, table.data.source};
  other.source.table = table.data.table;
  other.source.link = table.data.link;
  return other;
}

std::vector<Step> with_current_tables(const Project& project, std::vector<Step> steps) {
  for (Step& step : steps) {
    for (OtherTable& other : step.others) {
      if (const ProjectTable* table = project.find_table(other.id)) other = other_table(*table);
    }
  }
  return steps;
}

Dataset from_source(const Project& project, ItemId table) {
  const ProjectTable* link = project.find_table(table);
  Dataset whole = link->data;
  while (link->recipe.kind == TableKind::Derived) {
    link = project.find_table(link->recipe.inputs.at(table_role));
    whole.source = link->data.source;
    whole.steps.insert(whole.steps.begin(), link->data.steps.begin(), link->data.steps.end());
    whole.notes.insert(whole.notes.begin(), link->data.notes.begin(), link->data.notes.end());
  }
  return whole;
}

ProjectTable computed_table(const Project& project, ProjectTable table, const Values& answers,
                            const Progress& progress) {
  Recipe& recipe = table.recipe;
  Source source = std::move(table.data.source);
  if (Outputs inputs = project.outputs_of(recipe.inputs); inputs != recipe.used) {
    if (recipe.kind == TableKind::Scores) {
      // Leave to score unfamiliar rows holds for those rows and that model, and not for the next.
      recipe.settings.erase("score-anyway");
      recipe.settings = changed(std::move(recipe.settings), answers);
    }
    source = made_by(project, recipe, progress.part(0, 0.8));
    recipe.used = std::move(inputs);
  }
  table.data =
      replay_steps(std::move(source), with_current_tables(project, table.data.steps), answers, progress.part(0.8, 1));
  return table;
}

Run computed_run(const Project& project, const Analysis& analysis, const Progress& progress) {
  Inputs others = analysis.inputs;
  others.erase(table_role);
  for (const auto& [role, input] : others) {
    if (project.find_analysis(input)) run_behind(project, input);
  }
  const Dataset data = analysis.table() == 0 ? Dataset() : from_source(project, analysis.table());
  const Outputs used = project.outputs_of(others);
  Outputs whole = used;
  for (const auto& [role, input] : others) {
    if (project.find_table(input)) whole[role].table = all_rows_of(from_source(project, input), progress.silent());
  }
  Run run =
      data.link && data.link->is_sample
          ? linked::run_linked({data, *data.link, analysis_kind(analysis.kind), analysis.settings, whole, progress})
          : run_on(data, analysis.kind, analysis.settings, progress, whole);
  run.used = used;
  return run;
}

std::vector<ItemId> update_order(const Project& project, const std::vector<ItemId>& wanted) {
  std::vector<ItemId> order = project.in_order(wanted);
  std::erase_if(order, [&, staleness = project.staleness()](ItemId id) {
    const Analysis* analysis = project.find_analysis(id);
    return !contains(wanted, id) && staleness.at(id) == Staleness::Fresh && (!analysis || analysis->run);
  });
  return order;
}

void update_all(Project& project, const Values& answers, const Progress& progress) {
  const std::vector<ItemId> order = update_order(project, project.out_of_date());
  const auto count = static_cast<double>(order.size());
  for (double done = 0; const ItemId id : order) {
    const Progress part = progress.part(done / count, (done + 1) / count);
    ++done;
    try {
      if (ProjectTable* table = project.find_table(id)) {
        *table = computed_table(project, *table, answers, part);
      } else {
        project.find_analysis(id)->run = computed_run(project, *project.find_analysis(id), part);
      }
    } catch (const Refusal& refusal) {
      throw refusal_to_update(project.name_of(id), refusal);
    }
  }
}

Refusal refusal_to_update(const std::string& name, const Refusal& cause) {
  return Refusal(fmt::format("{} cannot be updated. {}", in_quotes(name), cause.what()), cause.setting(),
                 cause.remedies());
}

}  // namespace assay
