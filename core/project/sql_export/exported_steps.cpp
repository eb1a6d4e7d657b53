#include "core/project/sql_export/exported_steps.h"

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/options.h"
#include "core/import/server/linking.h"
#include "core/prepare/pushdown/row_steps.h"
#include "core/prepare/pushdown/table_steps.h"

namespace assay::sql_export {
namespace {

using pushdown::Untranslatable;

/// The database may keep numbers and dates as text, and a blank as an empty text, as NA or as a `missing` code.
server::SqlValue stored_value(const server::Sql& sql, const std::string& cell, const Column& column,
                              const Names& missing) {
  if (column.type() == ColumnType::Number) return {reading::without_codes(sql, sql.any_number(cell), missing)};
  Names blanks;
  for (const std::string& word : missing) blanks.push_back(sql.text(trimmed(word)));
  for (const char* word : {"", "NA", "N/A", "NULL"}) {
    if (!contains(column.levels(), word)) blanks.push_back(sql.text(word));
  }
  const std::string text = fmt::format("trim({})", sql.to_text(cell));
  const std::string filled = fmt::format("CASE WHEN {} NOT IN ({}) THEN {} END", text, joined(blanks, ", "),
                                         column.is_category() ? text : cell);
  return {column.is_category() ? filled : sql.to_time(filled), column.type()};
}

class StepExporter {
 public:
  StepExporter(const server::Sql& sql, const std::string& table, const Source& source)
      : sql_(sql), rows_(source.table), table_(table), missing_(import_schema().read(source.options).missing) {
    start_from(table);
  }

  void add(const Step& step) {
    const StepOutcome outcome = apply_step({.table = rows_, .step = step, .scoring = true});
    const pushdown::Scope scope = scope_now();
    rows_ = outcome.table;
    if (step.kind == "summarise") return add_summary(scope, step, outcome);
    if (outcome.row_effect == RowEffect::Drops) return add_filter(scope, step, outcome);
    if (!pushdown::works_row_by_row(step) && outcome.row_effect != RowEffect::None) return expect_done(step);
    exported_.columns.clear();
    for (const Column& column : rows_.columns()) {
      try {
        const bool is_joined = step.kind == "join" && outcome.made_from.contains(column.name());
        exported_.columns.push_back({column.name(), is_joined ? joined_value(scope, step, column.name())
                                                              : pushdown::column_after(scope, step, outcome, column)});
      } catch (const Untranslatable&) {
        continue;  // the caller says so if the model needs it
      }
    }
  }

  ExportedSteps finish() && { return std::move(exported_); }

 private:
  void start_from(const std::string& table) {
    exported_.from = table;
    exported_.columns.clear();
    filters_ = Names();
    for (const Column& column : rows_.columns()) {
      exported_.columns.push_back(
          {column.name(), stored_value(sql_, "t." + server::sql_name(column.name()), column, missing_)});
    }
  }

  /// New rows will have other numbers and dates than training had, so only a category can be looked up.
  pushdown::Scope scope_now() const {
    pushdown::Scope scope = pushdown::scope_within(rows_, sql_, exported_.columns);
    scope.distinct = [any = scope.distinct](const NamedValue& column) {
      return column.value.type == ColumnType::Category ? any(column) : std::nullopt;
    };
    return scope;
  }

  void add_filter(const pushdown::Scope& scope, const Step& step, const StepOutcome& outcome) {
    try {
      if (!pushdown::works_row_by_row(step)) throw Untranslatable();
      if (filters_) filters_->push_back("(" + pushdown::kept_rows(scope, step, outcome) + ")");
    } catch (const Untranslatable&) {
      filters_.reset();
    }
  }

  void expect_done(const Step& step) {
    exported_.notes = {fmt::format("The table must already be as this step leaves it, for the query cannot do it: {}.",
                                   describe_step(step))};
    start_from(table_);
  }

  void add_summary(const pushdown::Scope& scope, const Step& step, const StepOutcome& outcome) {
    try {
      const bool is_ordered =
          !value_of<Names>(step.settings, "latest").empty() || !value_of<Names>(step.settings, "earliest").empty();
      if (!filters_ || (is_ordered && sql_.dialect() == server::Dialect::Sqlite)) throw Untranslatable();
      const ServerLink kept{.query = fmt::format("SELECT * FROM {} t{}{}", exported_.from,
                                                 filters_->empty() ? "" : " WHERE ", joined(*filters_, " AND "))};
      const ServerLink summary = pushdown::summarised(kept, scope, step, outcome);
      Names named;
      exported_.columns.clear();
      for (const auto& [name, value] : values_of(summary)) {
        named.push_back(value.sql + " AS " + server::sql_name(name));
        exported_.columns.push_back({name, {"t." + server::sql_name(name), value.type}});
      }
      exported_.from = fmt::format("(SELECT {} FROM ({}) t)", joined(named, ", "), summary.query);
      exported_.notes.push_back(
          fmt::format("The query summarises the table first, to one row for each {}.", quoted_list(outcome.row_keys)));
      filters_ = Names();
    } catch (const Untranslatable&) {
      expect_done(step);
    }
  }

  /// The other table is written into the query, if it is short.
  server::SqlValue joined_value(pushdown::Scope scope, const Step& step, const std::string& name) const {
    const Table& other = step.others.front().source.table;
    const Column* keys = other.find(value_of<std::string>(step.settings, "other-key"));
    const bool is_whole = !step.others.front().source.link || !step.others.front().source.link->is_sample;
    if (!keys || !is_whole) throw Untranslatable();
    scope.distinct = [&](const NamedValue& key) {
      if (key.value.type != keys->type()) throw Untranslatable();
      return pushdown::scope_within(Table({keys->renamed(key.name)}), sql_, {}).distinct(key);
    };
    const StepOutcome outcome = apply_step({.table = scope.held.take({}), .step = step, .scoring = true});
    return pushdown::column_after(scope, step, outcome, outcome.table.column(name));
  }

  server::Sql sql_;
  Table rows_;
  std::string table_;
  Names missing_;
  ExportedSteps exported_;
  std::optional<Names> filters_;  ///< nothing if one cannot be translated
};

}  // namespace

ExportedSteps export_steps(const Dataset& data, const server::Sql& sql, const std::string& table) {
  StepExporter exporter(sql, table, data.source);
  for (const Step& step : data.steps) exporter.add(step);
  return std::move(exporter).finish();
}

}  // namespace assay::sql_export
