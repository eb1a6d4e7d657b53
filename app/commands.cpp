#include "app/commands.h"

#include "app/outputs.h"
#include "app/terminal_text.h"
#include "core/base/currency.h"
#include "core/catalogue/catalogue.h"
#include "core/explore/inspect.h"
#include "core/prepare/replay.h"
#include "core/project/batch_scoring.h"
#include "core/project/linked/server_profile.h"
#include "core/project/monitoring.h"
#include "core/project/presentation.h"
#include "core/project/project_file.h"
#include "core/project/replacement.h"
#include "core/project/scoring.h"
#include "core/project/sql_export/sql_export.h"
#include "core/project/update.h"
#include "core/samples/samples.h"
#include "core/table/namesakes.h"

namespace assay::app {
namespace {

std::string json_text(const Json& json) { return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n"; }

std::pair<std::string, std::string> split_assignment(const std::string& text, const std::string& flag) {
  const std::size_t sign = text.find('=');
  if (sign == 0 || sign == std::string::npos)
    refuse_setting(flag, "{} is not of the form NAME=VALUE.", in_quotes(text));
  return {text.substr(0, text.find_last_not_of(' ', sign - 1) + 1), text.substr(sign + 1)};
}

Values only(const Values& values, const std::vector<Field>& fields) {
  Values kept = values;
  std::erase_if(kept, [&](const auto& entry) { return !contains(fields, entry.first, &Field::key); });
  return kept;
}

std::vector<Step> steps_of(const Request& request) {
  std::vector<Step> steps;
  for (const std::string& text : request.derive) {
    const auto [name, expression] = split_assignment(text, "derive");
    steps.push_back(derive_step(name, expression));
  }
  for (const std::string& expression : request.where) steps.push_back(filter_step(expression));
  return steps;
}

Dataset read_dataset(const Request& request, const Progress& progress) {
  Source source = import_file(request.file, only(request.values, import_fields()), progress.part(0, 0.7));
  return prepare_dataset(std::move(source), steps_of(request), progress.part(0.7, 1));
}

/// A flag may name a column in another letter case.
Values naming_columns_of(const Table& table, Values settings, const std::vector<Field>& fields) {
  const auto respell = [&](std::string& name) { name = renamed(name, reversed(namesakes_of({name}, table))); };
  for (const Field& field : fields) {
    if (!settings.contains(field.key)) continue;
    if (field.kind == FieldKind::Column) respell(std::get<std::string>(settings[field.key]));
    if (field.kind == FieldKind::Columns) std::ranges::for_each(std::get<Names>(settings[field.key]), respell);
  }
  return settings;
}

/// The item with this name, or else the only one.
template <class Item>
const Item& choose(const std::vector<Item>& items, const std::string& name, std::string_view sort,
                   const std::string& flag) {
  Names names;
  for (const Item& item : items) {
    if (item.name == name || (name.empty() && items.size() == 1)) return item;
    names.push_back(item.name);
  }
  if (items.empty()) refuse("The project has no {}.", sort);
  refuse_setting(flag, "Name one {} of the project: {}.", sort, quoted_list(names, 30));
}

std::string project_text(const Request& request, const Project& project) {
  Json summaries = Json::array();
  std::string text;
  for (const Analysis& analysis : project.analyses) {
    if (!analysis.run) continue;
    if (request.json) {
      summaries.push_back(summary_of(*analysis.run, analysis.view));
    } else {
      Findings findings = findings_of(*analysis.run, analysis.view);
      findings.headline = analysis.name + ": " + findings.headline;
      text += (text.empty() ? "" : "\n\n") + findings_text(findings);
    }
  }
  const Names notes = staleness_notes(project);
  if (request.json) return json_text({{"analyses", summaries}, {"notes", notes}});
  if (text.empty()) return "No analysis of this project has been run.\n";
  return notes.empty() ? text : text + findings_text({.notes = notes});
}

Project with_currency_in_force(Project project, const Request& request) {
  if (!request.currency.empty()) project.currency = request.currency;
  set_currency(project.currency);
  return project;
}

std::string inspect(const Request& request, const Progress& progress) {
  const Dataset data = read_dataset(request, progress);
  const linked::DataProfile profile = linked::profile_data(data, progress);
  Names notes = data_notes(data);
  append(notes, profile.notes);
  if (request.json) {
    Json summary = inspect_summary(data.table, profile, request.head);
    summary["notes"] = notes;
    return json_text(summary);
  }
  Findings findings = overview(data.table, profile, request.head);
  findings.notes = notes;
  return findings_text(findings);
}

/// The window forgives a view that does not fit, but a mistyped flag must not pass for a decision.
Values checked_view(const Request& request, const AnalysisKind& kind) {
  for (const auto& [key, value] : request.view) {
    if (!contains(kind.view, key, &Field::key)) refuse_setting(key, "{} has no such setting.", kind.title);
    check_value(item_with(kind.view, key, &Field::key), value);
  }
  return request.view;
}

std::string analyse(const Request& request, const Progress& progress, Failures& failures) {
  check_outputs(request);
  const AnalysisKind& kind = analysis_kind(request.kind);
  Analysis analysis{.name = kind.title, .kind = kind.key, .view = checked_view(request, kind)};
  Project project = with_currency_in_force({}, request);
  const auto fill = [&](const std::string& role, const Dataset& data) {
    analysis.inputs[role] = project.add_table(source_name(data.source), data);
  };
  const Dataset data = request.file.empty() ? Dataset() : read_dataset(request, progress.part(0, 0.1));
  if (!request.file.empty()) fill(table_role, data);
  for (const auto& [role, file] : request.other_files) fill(role, prepare_dataset(import_file(file, {})));
  analysis.settings = naming_columns_of(data.table, only(request.values, kind.settings), kind.settings);
  analysis.run = computed_run(project, analysis, progress.part(0.1, 1));
  project.add_analysis(analysis);

  write_outputs(request, project, failures);
  write_exports(request, analysis, failures);
  const Run& run = *analysis.run;
  return request.json ? json_text(summary_of(run, analysis.view)) : findings_text(findings_of(run, analysis.view));
}

/// Unless it is named, a model gives way to its refresh.
Analysis chosen_model(const Project& project, const std::string& name) {
  std::vector<Analysis> models = name.empty() ? latest_models(project) : project.analyses;
  std::erase_if(models, std::not_fn(can_score));
  return choose(models, name, "analysis with a model", "analysis");
}

std::string refresh(const Request& request, const Progress& progress, Failures& failures) {
  Project project = with_currency_in_force(open_project(request.project_in), request);
  check_outputs(request, project.files());
  const ItemId id =
      add_refresh(project, chosen_model(project, request.name).id, request.file, request.values, progress);
  write_outputs(request, project, failures);
  const Run& run = *project.find_analysis(id)->run;
  return request.json ? json_text(summary_of(run, {})) : findings_text(findings_of(run, {}));
}

std::string score(const Request& request, const Progress& progress) {
  const Project project = with_currency_in_force(open_project(request.project_in), request);
  check_outputs(request, project.files());
  const Analysis model = chosen_model(project, request.name);
  const Values view = changed(model.view, checked_view(request, analysis_kind(model.kind)));
  const ScoringJob job{
      request.file, request.values, steps_of(request), request.scores, {request.contributions, request.reasons, view}};
  const ScoringSummary summary = score_source(*model.run, job, progress);
  if (request.json) return json_text(summary_of(summary));
  return findings_text({.headline = fmt::format("Scored {} into {}.", counted(summary.rows, "row"), request.scores),
                        .notes = summary.notes});
}

std::string sql(const Request& request, const Progress& progress) {
  const Analysis model = chosen_model(open_project(request.project_in), request.name);
  const ModelQuery query = model_as_sql(*model.run, model.view, sql_export_schema().read(request.values), progress);
  return request.json ? json_text({{"sql", query.sql}, {"notes", query.notes}}) : query.sql;
}

/// Unless one is named, it is the table that the others only add to, or those of the one database.
Replacements read_new_data(const Project& project, const Request& request, const Progress& progress) {
  std::vector<ProjectTable> tables = project.tables;
  std::erase_if(tables, [](const ProjectTable& table) { return table.recipe.kind != TableKind::Source; });
  const Values options = only(request.values, import_fields());
  if (!request.name.empty()) {
    const ProjectTable& named = choose(tables, request.name, "table", "replace");
    return {{named.id, import_like(named.data.source, request.file, options, progress)}};
  }
  std::erase_if(tables, [&](const ProjectTable& table) { return is_only_brought_in(project, table.id); });
  const auto is_beside_first = [&](const ProjectTable& table) {
    return are_in_one_file(table.data.source, tables.front().data.source);
  };
  if (tables.size() > 1 && std::all_of(tables.begin() + 1, tables.end(), is_beside_first)) tables.resize(1);
  return read_replacements(project, choose(tables, {}, "table", "replace").id, request.file, options, progress);
}

void rerun_on_new_data(Project& project, const Request& request, const Progress& progress) {
  Renaming renamed;
  for (const std::string& text : request.renamed) renamed.insert(split_assignment(text, "renamed"));
  replace_data(project, read_new_data(project, request, progress.part(0, 0.1)), renamed, request.values,
               progress.silent());
  update_all(project, request.values, progress.part(0.1, 1));
}

std::string report(const Request& request, const Progress& progress, Failures& failures) {
  Project project = with_currency_in_force(open_project(request.project_in), request);
  check_outputs(request, project.files());
  if (!request.file.empty()) rerun_on_new_data(project, request, progress);
  write_outputs(request, project, failures);
  return project_text(request, project);
}

std::string sample(const Request& request, const Progress& progress, Failures& failures) {
  // First, for it may make the other outputs' folder.
  if (!request.csv_folder.empty()) write_sample_tables(request, failures);
  check_outputs(request);
  const Project project = with_currency_in_force(sample_project(samples(), progress), request);
  write_outputs(request, project, failures);
  return project_text(request, project);
}

}  // namespace

std::string run_command(const Request& request, const Progress& progress, Failures& failures) {
  switch (request.command) {
    case Command::Inspect:
      return inspect(request, progress);
    case Command::Score:
      return score(request, progress);
    case Command::Refresh:
      return refresh(request, progress, failures);
    case Command::Sql:
      return sql(request, progress);
    case Command::Report:
      return report(request, progress, failures);
    case Command::Sample:
      return sample(request, progress, failures);
    default:
      return analyse(request, progress, failures);
  }
}

}  // namespace assay::app
