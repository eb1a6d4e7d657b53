#include "core/base/parallel.h"
#include "core/prepare/recode.h"
#include "core/prepare/steps/steps.h"
#include "core/table/namesakes.h"

namespace assay::steps {
namespace {

Names every_name(const std::vector<Table>& tables) {
  Names names;
  for (const Table& table : tables) {
    for (const std::string& name : table.names()) {
      if (!contains(names, name)) names.push_back(name);
    }
  }
  return names;
}

Column stacked_by_name(const std::vector<Table>& tables, const std::string& name, const Progress& progress) {
  std::vector<Column> parts;
  const Column* model = nullptr;
  for (const Table& table : tables) {
    const Column* part = table.find(name);
    if (!part) {
      parts.push_back(blank_column(name, ColumnType::Number, table.rows()));
      continue;
    }
    parts.push_back(model ? spelt_like(*part, *model) : *part);
    if (!model) model = part;
  }
  return stacked(parts, progress);
}

Names mismatch_notes(const std::vector<Table>& tables, const Table& whole) {
  Names partial;
  Names retyped;
  for (const Column& column : whole.columns()) {
    const auto lacks = [&](const Table& table) { return !table.find(column.name()); };
    const auto differs = [&](const Table& table) {
      const Column* part = table.find(column.name());
      return part && part->type() != column.type() && blank_count(*part) < part->size();
    };
    if (std::ranges::any_of(tables, lacks)) partial.push_back(column.name());
    if (std::ranges::any_of(tables, differs)) retyped.push_back(column.name());
  }
  Names notes;
  if (!partial.empty()) {
    notes.push_back(fmt::format("Not in every table, and so partly blank: {}.", quoted_list(partial)));
  }
  if (!retyped.empty()) {
    notes.push_back(fmt::format("Of different types, and so made categories: {}.", quoted_list(retyped)));
  }
  return notes;
}

Names append_notes(const std::vector<Table>& tables, const std::vector<OtherTable>& others, const Table& whole) {
  Names notes{fmt::format("Added {}, making {}.", counted(whole.rows() - tables.front().rows(), "row"),
                          counted(whole.rows(), "row"))};
  append(notes, mismatch_notes(tables, whole));
  for (const OtherTable& other : others) {
    for (const std::string& note : other.source.notes) notes.push_back(other.name + ": " + note);
  }
  return notes;
}

struct Append {
  std::string origin;

  std::string describe(const std::string& others) const { return "Append " + others; }

  Column origin_column(const std::vector<Table>& tables, const std::vector<OtherTable>& others) const {
    Names names{"original"};
    for (const OtherTable& other : others) names.push_back(other.name);
    std::vector<Code> codes;
    for (std::size_t i = 0; i < tables.size(); ++i) codes.insert(codes.end(), tables[i].rows(), static_cast<Code>(i));
    return recoded(origin, codes, names);
  }

  StepOutcome apply(const StepInput& input) const {
    std::vector<Table> tables{input.table};
    for (const OtherTable& other : input.step.others) {
      const Table added = renamed(other.source.table, namesakes_of(every_name(tables), other.source.table));
      const auto is_shared = [&](const Column& column) { return input.table.find(column.name()) != nullptr; };
      if (!input.scoring && std::ranges::none_of(added.columns(), is_shared)) {
        refuse("{} has no column in common with this table.", in_quotes(other.name));
      }
      tables.push_back(input.scoring ? added.take({}) : added);
    }
    const Names names = every_name(tables);
    std::vector<Column> columns(names.size(), Column::of_numbers({}, {}));
    parallel_for(names.size(), [&](std::size_t i) { columns[i] = stacked_by_name(tables, names[i], input.progress); });

    StepOutcome outcome{.table = Table(std::move(columns))};
    if (!input.scoring) outcome.notes = append_notes(tables, input.step.others, outcome.table);
    if (origin.empty()) return outcome;
    if (outcome.table.find(origin)) refuse_setting("origin", "There is already a column named {}.", in_quotes(origin));
    outcome.table = outcome.table.with(origin_column(tables, input.step.others));
    outcome.made_from[origin] = {};
    return outcome;
  }
};

}  // namespace

StepKind append_kind() {
  Schema<Append> schema;
  schema.add(&Append::origin, {.key = "origin",
                               .label = "Column for each row's origin",
                               .help = "The name of a new column that says which table each row came from.",
                               .unset = "none"});
  return bind_kind({.key = "append",
                    .title = "Append rows",
                    .help = "Adds the rows of other tables, such as later months. Columns are matched by name.",
                    .others = OtherTables::Several},
                   schema);
}

}  // namespace assay::steps
