#include <cstring>

#include "core/catalogue/catalogue.h"
#include "core/prepare/step_kind.h"
#include "core/project/encoding.h"
#include "core/project/migration.h"
#include "core/project/privacy/frozen_result.h"
#include "core/project/records.h"
#include "core/project/stored_schema.h"
#include "core/project/update.h"

namespace assay {
namespace {

template <class Number>
std::vector<Number> numbers_in(const Bytes& bytes) {
  stored::require(bytes.size() % sizeof(Number) == 0, "column");
  std::vector<Number> numbers(bytes.size() / sizeof(Number));
  if (!bytes.empty()) std::memcpy(numbers.data(), bytes.data(), bytes.size());
  return numbers;
}

Column category_of(std::vector<Code> codes, Names levels, LevelOrder order) {
  std::vector<bool> used(levels.size());
  for (const Code code : codes) {
    if (code == blank_code) continue;
    stored::require(static_cast<std::size_t>(code) < levels.size(), "category");
    used[static_cast<std::size_t>(code)] = true;
  }
  stored::require(!contains(used, false), "category");
  return Column::of_codes({}, std::move(codes), std::move(levels), order);
}

Column times_of(std::vector<double> seconds, std::vector<UtcOffset> offsets) {
  const auto is_within_a_day = [](UtcOffset minutes) { return std::abs(minutes) < 24 * 60; };
  stored::require(offsets.size() == seconds.size() && std::ranges::all_of(offsets, is_within_a_day), "time zone");
  return Column::of_times({}, std::move(seconds), std::move(offsets));
}

Json read_contents(const Parts& parts) {
  Json contents = parts.read_tree(records::contents_part);
  return parts.version() == 1 ? format_1::migrate_contents(std::move(contents)) : std::move(contents);
}

Json read_result(const Parts& parts, const std::string& kind, const std::string& part) {
  Json result = parts.read_tree(part);
  return parts.version() == 1 ? format_1::migrate_result(kind, std::move(result)) : std::move(result);
}

void require_known(const records::Step& step) {
  const StepKind& kind = step_kind(step.kind);
  stored::require_known(kind.fields, step.settings);
  for (const auto& [key, value] : step.learned) {
    if (!contains(kind.learned_keys, key)) stored::refuse_unknown("learned value", key);
  }
}

class ProjectDecoder {
 public:
  explicit ProjectDecoder(const Parts& parts) : parts_(parts) {}

  ProjectTable decode(const records::Table& record) {
    stored::require_known(recipe_fields(record.kind), record.settings);
    return {record.id, record.name, decode(record.data), {record.kind, record.inputs, record.settings}};
  }

  Analysis decode(const records::Analysis& record) {
    const AnalysisKind& kind = analysis_kind(record.kind);
    stored::require_known(kind.settings, record.settings);
    for (const std::string& key : record.decisions) {
      if (!contains(kind.decisions, key)) stored::refuse_unknown("decision", key);
      stored::require(record.view.contains(key), "decision");
      stored::require_known(kind.view, {{key, record.view.at(key)}});
    }
    std::optional<Run> run;
    if (record.run) {
      stored::require_known(kind.settings, record.run->settings);
      run = {record.run->settings, decode(record.run->data), nullptr, record.run->version};
      const Json result = read_result(parts_, record.kind, record.run->result);
      run->result = record.run->is_frozen ? FrozenResult::load(kind, result, run->data.table)
                                          : kind.load(result, run->data.table);
    }
    return {record.id,      record.name, record.kind,  record.inputs, record.settings,
            std::move(run), record.view, record.looks, record.comment};
  }

 private:
  Column read_cells(const records::Column& record) const {
    const Bytes cells = parts_.read(record.cells);
    if (record.type == ColumnType::Number) return Column::of_numbers({}, numbers_in<double>(cells));
    if (record.type == ColumnType::DateTime) {
      if (record.offsets.empty()) return Column::of_times({}, numbers_in<double>(cells));
      return times_of(numbers_in<double>(cells), numbers_in<UtcOffset>(parts_.read(record.offsets)));
    }
    return category_of(numbers_in<Code>(cells), stored::decode<Names>(parts_.read_tree(record.levels)),
                       record.is_ordered ? LevelOrder::Meaningful : LevelOrder::Incidental);
  }

  /// Columns with the same cells share them again, which is how a result is known to be fresh.
  Table decode(const std::vector<records::Column>& records) {
    std::vector<Column> columns;
    for (const records::Column& record : records) {
      if (!cells_.contains(record.cells)) cells_.emplace(record.cells, read_cells(record));
      columns.push_back(cells_.at(record.cells).renamed(record.name));
    }
    return Table(std::move(columns));
  }

  Source decode(const records::Source& record) {
    stored::require_known(import_fields(), record.options);
    stored::require_known(import_fields(), record.decided);
    return {record.path, record.options, record.decided, decode(record.columns), record.notes, record.link};
  }

  Dataset decode(const records::Dataset& record) {
    Dataset data{
        .source = decode(record.source), .table = decode(record.columns), .notes = record.notes, .link = record.link};
    for (const records::Step& step : record.steps) {
      require_known(step);
      data.steps.push_back({step.kind, step.settings, {}, step.learned, step.notes});
      for (const records::OtherTable& other : step.others) {
        data.steps.back().others.push_back({other.id, other.name, decode(other.source)});
      }
      describe_step(data.steps.back());  // refuses settings that do not fit it
    }
    return data;
  }

  const Parts& parts_;
  std::map<std::string, Column> cells_;
};

void check_inputs(const Project& project, const ProjectTable& table) {
  const Recipe& recipe = table.recipe;
  const bool needs_table = recipe.kind == TableKind::Derived || recipe.kind == TableKind::Scores;
  const bool needs_analysis = recipe.kind == TableKind::Exported || recipe.kind == TableKind::Scores;
  for (const auto& [role, input] : recipe.inputs) {
    if (!(needs_table && role == table_role) && !(needs_analysis && role == analysis_role))
      stored::refuse_unknown("input", role);
  }
  stored::require(!needs_table || project.find_table(input_of(recipe.inputs, table_role)), "input of a table");
  stored::require(!needs_analysis || project.find_analysis(input_of(recipe.inputs, analysis_role)), "input of a table");
  for (const Step& step : table.data.steps) {
    for (const OtherTable& other : step.others)
      stored::require(project.find_table(other.id) != nullptr, "input of a step");
  }
}

void check_inputs(const Project& project, const Analysis& analysis) {
  const std::vector<InputRole>& roles = analysis_kind(analysis.kind).inputs;
  for (const auto& [key, input] : analysis.inputs) {
    const auto role = std::ranges::find(roles, key, &InputRole::key);
    if (role == roles.end()) stored::refuse_unknown("input", key);
    stored::require(project.fits(input, *role), "input of an analysis");
  }
  for (const InputRole& role : roles) {
    stored::require(role.key != table_role || !role.required || analysis.table() != 0, "input of an analysis");
  }
}

/// What an input gave before it changed is not stored, so an empty output stands for it.
Outputs used_outputs(const Project& project, const records::Used& used, const Inputs& inputs) {
  Outputs outputs;
  for (const auto& [role, is_unchanged] : used)
    outputs[role] = is_unchanged ? project.output_of(input_of(inputs, role)) : Output();
  return outputs;
}

void link_items(Project& project, const records::Project& record) {
  for (const records::Table& each : record.tables) {
    ProjectTable& table = *project.find_table(each.id);
    check_inputs(project, table);
    table.recipe.used = used_outputs(project, each.used, each.inputs);
  }
  for (const records::Analysis& each : record.analyses) {
    Analysis& analysis = *project.find_analysis(each.id);
    check_inputs(project, analysis);
    if (each.run) analysis.run->used = used_outputs(project, each.run->used, each.inputs);
  }
  for (const ReportItem& report : project.reports) {
    for (const ReportPart& part : report.design.parts) {
      stored::require(
          part.kind == PartKind::Text ? part.analysis == 0 : project.find_analysis(part.analysis) != nullptr,
          "part of a report");
    }
  }
  project.in_order(project.ids());  // refuses a cycle
}

}  // namespace

Project decode_project(const Parts& parts, const Progress& progress) {
  constexpr ItemId highest_id = 1'000'000'000;
  const auto record = stored::decode<records::Project>(read_contents(parts));
  Project project{record.report_title, record.report_comment};
  project.currency = record.currency;
  ProjectDecoder decoder(parts);
  std::set<ItemId> ids;
  const auto admit = [&](ItemId id) {
    progress.report(static_cast<double>(ids.size()) /
                    static_cast<double>(record.tables.size() + record.analyses.size() + record.reports.size()));
    stored::require(id > 0 && id < highest_id && ids.insert(id).second, "identifier");
  };
  for (const records::Table& table : record.tables) {
    admit(table.id);
    project.tables.push_back(decoder.decode(table));
  }
  for (const records::Analysis& analysis : record.analyses) {
    admit(analysis.id);
    project.analyses.push_back(decoder.decode(analysis));
  }
  for (const ReportItem& report : record.reports) admit(report.id);
  project.reports = record.reports;
  link_items(project, record);
  return project;
}

}  // namespace assay
