#include "core/project/presentation.h"

#include "core/catalogue/catalogue.h"
#include "core/prepare/linked_data.h"
#include "core/prepare/step_kind.h"
#include "core/project/privacy/disclosure.h"
#include "core/project/privacy/frozen_result.h"
#include "core/project/privacy/private_values.h"

namespace assay {
namespace {

std::size_t rows_behind(const Run& run) {
  const FrozenResult* frozen = FrozenResult::in(run.result);
  return frozen ? frozen->rows() : run.data.table.rows();
}

std::vector<Fact> data_facts(const Run& run) {
  const Dataset& data = run.data;
  std::vector<Fact> facts = {
      {"Data", fmt::format("{}: {} and {}", source_name(data.source), counted(rows_behind(run), "row"),
                           counted(data.table.columns().size(), "column"))}};
  for (const Field& field : import_fields()) {
    const Value& value = current_value(field, data.source.options);
    if (value == field.initial) continue;
    const bool names_rows = field.key == "query" && picks_by_id(value_of<std::string>(value));
    facts.push_back({field.label, names_rows ? "left out, for it names single rows" : describe_value(field, value)});
  }
  for (std::size_t i = 0; i < data.steps.size(); ++i) {
    const Step& step = data.steps[i];
    facts.push_back(
        {fmt::format("Step {}", i + 1), is_about_single_rows(step) ? step_kind(step.kind).title : describe_step(step)});
  }
  return facts;
}

}  // namespace

std::string data_in_words(const Run& run) {
  if (run.data.table.columns().empty()) return {};
  return fmt::format("{}, {}", source_name(run.data.source), counted(rows_behind(run), "row"));
}

std::vector<Fact> facts_of(const Project& project, const Analysis& analysis) {
  const Run& run = *analysis.run;
  const AnalysisKind& kind = analysis_kind(analysis.kind);
  std::vector<Fact> facts = {{"Analysis", kind.title}};
  if (!run.data.table.columns().empty()) append(facts, data_facts(run));
  Names filled;
  for (const InputRole& role : kind.inputs) {
    if (!run.used.contains(role.key)) continue;
    filled.push_back(role.key);
    const ItemId input = input_of(analysis.inputs, role.key);
    const bool is_same = input != 0 && project.output_of(input) == run.used.at(role.key);
    facts.push_back({role.label, is_same ? project.name_of(input) : "one that has changed since"});
  }
  for (const Field& field : kind.applicable_settings(filled)) {
    const Value& value = current_value(field, run.settings);
    if (!is_empty(value) && is_shown(field, kind.settings, run.settings)) {
      facts.push_back({field.label, describe_value(field, value)});
    }
  }
  facts.push_back({"Computed by", "Assay " + run.version});
  return facts;
}

std::string staleness_warning(Staleness staleness) {
  if (staleness == Staleness::Fresh) return {};
  return fmt::format("This result is out of date: {}.", staleness_cause(staleness));
}

std::string_view staleness_cause(Staleness staleness) {
  if (staleness == Staleness::SettingsChanged) return "the settings changed after it was computed";
  if (staleness == Staleness::DataChanged) return "the data changed after it was computed";
  if (staleness == Staleness::ResultChanged) return "the analysis that it is built on changed after it was computed";
  return "something that it is made from is out of date";
}

Names data_notes(const Dataset& data) {
  Names notes = data.source.notes;
  append(notes, data.notes);
  return notes;
}

Findings with_data_stated(Findings findings, const Dataset& data) {
  const Names earlier = data_notes(data);
  findings.notes.insert(findings.notes.begin(), earlier.begin(), earlier.end());
  return with_sample_stated(std::move(findings), data);
}

Findings findings_of(const Run& run, const Values& view) {
  return with_data_stated(run.result->findings(run.data.table, view), run.data);
}

Json summary_of(const Run& run, const Values& view) {
  Json summary = run.result->summary();
  summary.update(run.result->decision_summary(run.data.table, view));
  Json notes = data_notes(run.data);
  for (const Json& note : summary["notes"]) notes.push_back(note);
  summary["notes"] = std::move(notes);
  const Findings findings = findings_of(run, view);
  summary["headline"] = findings.headline;
  summary["study"] = Json::array();
  for (const Premise& premise : findings.study) summary["study"].push_back(premise.text);
  return summary;
}

Names staleness_notes(const Project& project) {
  Names notes;
  for (const Analysis& analysis : project.analyses) {
    const std::string warning = staleness_warning(project.staleness(analysis.id));
    if (!warning.empty()) notes.push_back(analysis.name + ": " + warning);
  }
  return notes;
}

}  // namespace assay
