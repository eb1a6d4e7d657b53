#include "core/project/privacy/without_rows.h"

#include <algorithm>
#include <set>

#include "core/analysis/pools_groups.h"
#include "core/analysis/shareable_model.h"
#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/prepare/lineage.h"
#include "core/prepare/linked_data.h"
#include "core/prepare/step_kind.h"
#include "core/project/presentation.h"
#include "core/project/privacy/disclosure.h"
#include "core/project/privacy/frozen_result.h"
#include "core/project/privacy/row_values.h"
#include "core/project/privacy/stand_in.h"
#include "core/project/project_file.h"
#include "core/project/reporting.h"
#include "core/server/address.h"

namespace assay {
namespace {

std::vector<Column> every_column_of(const Project& project) {
  std::vector<Column> columns;
  std::set<std::pair<std::string, std::uint64_t>> seen;
  const auto add = [&](const Dataset& data) {
    for (const Column& column : all_columns_of(data)) {
      if (seen.emplace(column.name(), column.fingerprint()).second) columns.push_back(column);
    }
  };
  for (const ProjectTable& table : project.tables) add(table.data);
  for (const Analysis& analysis : project.analyses) {
    if (analysis.run && !FrozenResult::in(analysis.run->result)) add(analysis.run->data);
  }
  return columns;
}

/// Those that were read. A step may name a column after a value, and so after a rare one.
Names names_in_sources(const Project& project) {
  Names names;
  for (const ProjectTable& table : project.tables) {
    if (table.recipe.kind == TableKind::Source) append(names, table.data.source.table.names());
  }
  return names;
}

/// A short number is not known for an id by its looks, but a step that reads ids and has a number in it may name one.
/// So may any filter on the ids of a table that `is_sample`, for most of them are unknown here.
bool may_name_an_id(const Step& step, const StepOutcome& outcome, const Table& before, bool is_sample) {
  Names read = outcome.row_keys;
  for (const auto& [made, inputs] : outcome.made_from) append(read, inputs);
  const auto holds_ids = [&](const std::string& name) {
    return before.find(name) && is_named_as_id(before.column(name));
  };
  return step.others.empty() && outcome.row_effect != RowEffect::Combines &&
         (has_digit(describe_step(step)) || (is_sample && is_one_of(step.kind, {"filter", "where"}))) &&
         std::ranges::any_of(read, holds_ids);
}

/// The columns of `shape`, with rows that stand in for those of `table`.
Table with_stand_ins(const Table& shape, const Table& table, const Names& needed) {
  const Table pooled = stand_in_for(table, needed, smallest_shared_group);
  std::vector<Column> columns;
  for (const Column& column : shape.columns()) {
    const Column* own = pooled.find(column.name());
    columns.push_back(own ? *own : column.take(Rows(pooled.rows(), no_row)));
  }
  return Table(std::move(columns));
}

/// Without the file's folder, or the server's host and user.
std::string public_path(const std::string& path) {
  if (!server::names_a_server(path)) return std::filesystem::path(path).filename().string();
  const std::string database = server::parse_locator(path).address.database;
  return database.empty() ? "database" : database;
}

/// A dataset without rows.
struct BareData {
  Dataset data;
  Names altered;  ///< the columns that its steps no longer make as they did
};

class RowRemover {
 public:
  explicit RowRemover(const Project& project)
      : original_(project),
        columns_(every_column_of(project)),
        private_(columns_, smallest_shared_group, names_in_sources(project)) {}

  CopyWithoutRows copy(const Progress& progress) {
    Project project = original_;
    project.report_title = private_.removed_from(project.report_title);
    project.report_comment = private_.removed_from(project.report_comment);
    for (ProjectTable& table : project.tables) {
      table.name = public_name(table.name, "Table", table.id);
      table.data = bare(table.data, true).data;
      table.recipe.settings = public_values(table.recipe.settings);
    }
    for (double done = 0; Analysis & analysis : project.analyses) {
      progress.report(done++ / static_cast<double>(project.analyses.size()));
      strip(analysis);
    }
    for (ReportItem& report : project.reports) strip(report);
    relink(project);
    for (ReportItem& report : project.reports) keep_headlines_unflagged(report, project);
    return {std::move(project), std::move(notes_)};
  }

 private:
  std::string public_name(const std::string& name, std::string_view sort, ItemId id) const {
    return private_.are_in(name) ? fmt::format("{} {}", sort, id) : name;
  }

  /// A list or a grid loses only its private entries.
  Values public_values(Values values) const {
    for (auto& [key, value] : values) {
      if (auto* names = std::get_if<Names>(&value)) {
        std::erase_if(*names, [this](const std::string& name) { return private_.are_in(name); });
      } else if (auto* grid = std::get_if<Grid>(&value)) {
        std::erase_if(*grid, [this](const auto& entry) { return private_.are_in(entry.first); });
      }
    }
    std::erase_if(values, [this](const auto& entry) { return private_.are_in(value_of<std::string>(entry.second)); });
    return values;
  }

  Values public_options(Values options) const {
    if (picks_by_id(value_of<std::string>(options, "query"))) options.erase("query");
    return public_values(std::move(options));
  }

  /// The notes go, for they quote cells.
  Source bare(const Source& source) const {
    return {.path = public_path(source.path),
            .options = public_options(source.options),
            .decided = public_options(source.decided),
            .table = bare(source.table)};
  }

  Table bare(const Table& table) const {
    std::vector<Column> columns;
    for (const Column& column : table.columns()) {
      if (!private_.are_in(column.name())) columns.push_back(column.take({}));
    }
    return Table(std::move(columns));
  }

  /// The step without the private values in its lists, if that changes only what becomes of those values. Nothing if
  /// it cannot be shown.
  std::optional<Step> public_step(Step step, const StepOutcome& outcome, const Table& before, bool is_sample) const {
    if (is_about_single_rows(step) || may_name_an_id(step, outcome, before, is_sample) ||
        public_values(step.learned) != step.learned)
      return std::nullopt;
    const Values settings = public_values(step.settings);
    if (settings.size() < step.settings.size() || (settings != step.settings && outcome.row_effect != RowEffect::None))
      return std::nullopt;
    step.settings = settings;
    step.notes.clear();
    for (OtherTable& other : step.others) other.source = bare(other.source);
    return private_.are_in(describe_step(step)) ? std::nullopt : std::optional(std::move(step));
  }

  /// A step goes if it names a private value, or needs the rows of another table. The columns that it added are then
  /// among those of the source, so a table to be scored must bring them.
  BareData bare(const Dataset& data, bool keeps_other_tables) const {
    BareData kept{.data = {.source = bare(data.source), .table = bare(data.table)}};
    Table shape = data.source.table.take({});
    bool has_lost_a_filter = false;
    for (std::size_t number = 1; const Step& step : data.steps) {
      const StepOutcome outcome = apply_numbered_step({.table = shape, .step = step, .scoring = true}, number++);
      if (outcome.row_effect == RowEffect::Combines && has_lost_a_filter) append(kept.altered, outcome.table.names());
      const std::optional<Step> shown =
          public_step(step, outcome, shape, data.source.link && data.source.link->is_sample);
      // One that merges only rare categories has nothing left to do.
      const bool is_spent = shown && std::ranges::any_of(shown->settings, [&](const auto& setting) {
                              return is_empty(setting.second) && !is_empty(step.settings.at(setting.first));
                            });
      if (!shown || shown->settings != step.settings)
        kept.data.notes = {"What the steps said of ids and rare values is left out of this copy."};
      if (shown && !is_spent && (keeps_other_tables || step.others.empty())) {
        kept.data.steps.push_back(*shown);
      } else {
        has_lost_a_filter = has_lost_a_filter || outcome.row_effect != RowEffect::None;
        for (const Table made = bare(outcome.table); const Column& column : made.columns()) {
          if (!shape.find(column.name())) {
            kept.data.source.table = kept.data.source.table.with(column);
          } else if (outcome.made_from.contains(column.name()) && !is_spent) {
            kept.altered.push_back(column.name());
          }
        }
      }
      shape = outcome.table;
    }
    if (data.source.options.contains("query") && !kept.data.source.options.contains("query")) {
      kept.data.notes.emplace_back(
          "The query that read the rows names an id or a rare value, and is left out of this copy.");
    }
    return kept;
  }

  /// An entry of a list goes whole if it names a private value, or says that it is about few rows.
  void remove_private(Json& tree) const {
    if (!tree.is_structured()) return;
    Json kept = tree.is_array() ? Json::array() : Json::object();
    for (const auto& entry : tree.items()) {
      Json item = entry.value();
      if (tree.is_array()) {
        const bool is_few = item.contains("rows") && item["rows"].is_number() && item["rows"] < smallest_shared_group;
        if (is_few || private_.are_anywhere_in(item)) continue;
        remove_private(item);
        kept.push_back(std::move(item));
      } else if (!private_.are_in(entry.key()) && !(item.is_string() && private_.are_anywhere_in(item))) {
        remove_private(item);
        kept[entry.key()] = std::move(item);
      }
    }
    tree = std::move(kept);
  }

  FrozenFindings frozen_findings(const Analysis& analysis, Staleness staleness) const {
    const Run& run = *analysis.run;
    auto [findings, left_out] = without_individuals(
        with_sample_stated(pooled_findings_of(run, analysis.view, smallest_shared_group), run.data), private_);
    // The summary of a chart or a pivot repeats its cells, unpooled.
    const bool repeats_cells = dynamic_cast<const PoolsGroups*>(run.result.get()) != nullptr;
    Json summary = repeats_cells ? Json::object({{"notes", findings.notes}}) : run.result->summary();
    summary.update(run.result->decision_summary(run.data.table, analysis.view));
    remove_private(summary);
    left_out += remove_row_values(findings, summary, columns_, run.data.table.rows(), smallest_shared_group);
    if (staleness != Staleness::Fresh) {
      findings.caveats.insert(
          findings.caveats.begin(),
          fmt::format("This result was out of date when it was copied: {}.", staleness_cause(staleness)));
    }
    findings.notes.push_back(
        fmt::format("This is a copy without rows. Its findings are fixed, and leave out groups of fewer than {} rows.",
                    smallest_shared_group));
    if (left_out > 0) findings.notes.push_back(left_out_in_words(left_out));
    return frozen(findings, summary, run.data.table.rows());
  }

  /// The model's inputs, and the columns that they are made from.
  static Names columns_behind(const Run& run) {
    const Table traced = with_origins(run.data);
    Names names = run.result->inputs();
    for (const std::string& input : run.result->inputs()) append(names, traced.column(input).origins());
    return names;
  }

  ResultPointer shared_model(const Analysis& analysis, const Names& needed, const BareData& kept) {
    const Run& run = *analysis.run;
    const auto cannot_score = [&](std::string_view reason) {
      notes_.push_back(
          fmt::format("{} keeps its findings, but cannot score in the copy: {}.", in_quotes(analysis.name), reason));
      return nullptr;
    };
    const auto* shareable = dynamic_cast<const ShareableModel*>(run.result.get());
    if (!shareable) return cannot_score("its model cannot be parted from its rows");
    if (std::ranges::any_of(needed, [&](const std::string& name) { return contains(kept.altered, name); })) {
      return cannot_score("a step that it needs names an id or a rare value");
    }
    const Json model = shareable->stored_without_rows(run.data.table, smallest_shared_group);
    if (private_.are_anywhere_in(model)) return cannot_score("its model names a rare value, such as a class");
    return analysis_kind(analysis.kind).load(model, kept.data.table);
  }

  void freeze(Analysis& analysis) {
    Run& run = *analysis.run;
    BareData kept = bare(run.data, false);
    const Names needed = columns_behind(run);
    const ResultPointer model = needed.empty() ? nullptr : shared_model(analysis, needed, kept);
    if (model) {
      kept.data.table = with_stand_ins(kept.data.table, run.data.table, needed);
      kept.data.source.table = with_stand_ins(kept.data.source.table, run.data.source.table, needed);
    }
    run.result = std::make_shared<FrozenResult>(frozen_findings(analysis, original_.staleness(analysis.id)), model);
    run.data = std::move(kept.data);
    run.settings = public_values(run.settings);
  }

  void strip(Analysis& analysis) {
    if (analysis.run && !FrozenResult::in(analysis.run->result)) freeze(analysis);
    analysis.name = public_name(analysis.name, "Analysis", analysis.id);
    analysis.comment = private_.removed_from(analysis.comment);
    analysis.settings = public_values(analysis.settings);
    // The rest of a view is what was last clicked, which may be a row.
    std::erase_if(analysis.view, [&keys = analysis_kind(analysis.kind).decisions](const auto& entry) {
      return !contains(keys, entry.first);
    });
    analysis.view = public_values(analysis.view);
    std::erase_if(analysis.looks, [this](const auto& entry) {
      return private_.are_in(entry.first) || private_.are_in(entry.second.title) ||
             private_.are_anywhere_in(Json(entry.second.toggled));
    });
  }

  void strip(ReportItem& report) const {
    ReportDesign& design = report.design;
    report.name = public_name(report.name, "Report", report.id);
    for (std::string* text : {&design.title, &design.recommendation}) *text = private_.removed_from(*text);
    std::erase_if(design.parts, [this](const ReportPart& part) { return private_.are_in(part.pinned); });
    for (ReportPart& part : design.parts) {
      part.view.clear();
      for (std::string* text : {&part.title, &part.headline, &part.text}) *text = private_.removed_from(*text);
      std::erase_if(part.left_out, [this](const std::string& title) { return private_.are_in(title); });
    }
  }

  /// Nothing in the copy is out of date merely for having lost its rows.
  static void relink(Project& project) {
    for (ProjectTable& table : project.tables) {
      table.recipe.used = project.outputs_of(table.recipe.inputs);
      for (Step& step : table.data.steps) {
        for (OtherTable& other : step.others) {
          other.name = project.name_of(other.id);
          other.source.table = project.find_table(other.id)->data.table;
        }
      }
    }
    for (Analysis& analysis : project.analyses) {
      if (!analysis.run) continue;
      analysis.run->used = project.outputs_of(analysis.inputs);
      analysis.run->used.erase(table_role);
    }
  }

  /// Nor is an edited headline flagged for that.
  void keep_headlines_unflagged(ReportItem& report, const Project& project) const {
    for (ReportPart& part : report.design.parts) {
      if (part.headline.empty()) continue;
      const ReportDesign alone{.smallest_group = report.design.smallest_group, .parts = {part}};
      const Report before = compose_report(original_, alone);
      const Report after = compose_report(project, alone);
      if (contains(before.chapters, part.basis, &Chapter::basis) && !after.chapters.empty())
        part.basis = after.chapters.front().basis;
    }
  }

  const Project& original_;
  std::vector<Column> columns_;
  PrivateValues private_;
  Names notes_;
};

}  // namespace

CopyWithoutRows without_rows(const Project& project, const Progress& progress) {
  return RowRemover(project).copy(progress);
}

Names save_without_rows(const Project& project, const std::filesystem::path& path, const Progress& progress) {
  check_not_an_input(path, project.files());
  const CopyWithoutRows copy = without_rows(project, progress.part(0, 0.9));
  save_project(copy.project, path, progress.part(0.9, 1));
  return copy.notes;
}

}  // namespace assay
