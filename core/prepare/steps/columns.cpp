#include <set>

#include "core/import/convert.h"
#include "core/import/options.h"
#include "core/prepare/recode.h"
#include "core/prepare/steps/steps.h"

namespace assay::steps {
namespace {

/// Scoring reads text as training did, and goes by the settings only where training left the way open.
Values reading_options(const StepInput& input) {
  Values learned = input.scoring ? input.step.learned : Values();
  std::erase_if(learned, [](const auto& entry) { return value_of<std::string>(entry.second) == "auto"; });
  return changed(input.step.settings, learned);
}

struct Retype {
  std::string column;
  ColumnType type = ColumnType::Number;
  DecimalMark decimal_mark = DecimalMark::Automatic;
  DateOrder date_order = DateOrder::Automatic;

  std::string describe() const {
    return fmt::format("Make {} a {}", in_quotes(column), type == ColumnType::DateTime ? "date" : type_name(type));
  }

  StepOutcome apply(const StepInput& input) const {
    const Column& original = input.table.column(column, "column");
    if (original.type() == type) return {.table = input.table, .notes = {"It already has that type."}};
    Converted converted = convert_column(original, type, reading_options(input), input.progress);
    return {.table = input.table.with(converted.column),
            .notes = std::move(converted.notes),
            .learned = std::move(converted.decided),
            .made_from = {{column, {column}}}};
  }
};

struct Rename {
  std::string column;
  std::string name;

  std::string describe() const { return fmt::format("Rename {} to {}", in_quotes(column), in_quotes(name)); }

  StepOutcome apply(const StepInput& input) const {
    if (input.table.find(name)) {
      if (column == name || !input.table.find(column)) return {.table = input.table};  // new data may have the new name
      refuse_setting("name", "There is already a column named {}.", in_quotes(name));
    }
    std::vector<Column> columns = input.table.columns();
    const Column& original = input.table.column(column, "column");
    std::ranges::replace(columns, original, original.renamed(name));
    return {.table = Table(std::move(columns)), .made_from = {{name, {column}}}};
  }
};

struct Remove {
  Names columns;

  std::string describe() const { return "Remove " + quoted_list(columns); }

  StepOutcome apply(const StepInput& input) const {
    std::vector<Column> kept = input.table.columns();
    std::erase_if(kept, [&](const Column& each) { return contains(columns, each.name()); });
    if (kept.empty()) refuse_setting("columns", "At least one column must stay.");
    return {.table = Table(std::move(kept))};
  }
};

struct Merge {
  std::string column;
  Names values;
  std::string into;

  std::string describe() const {
    return fmt::format("In {}, turn {} into {}", in_quotes(column), quoted_list(values),
                       into.empty() ? "blanks" : in_quotes(into));
  }

  StepOutcome apply(const StepInput& input) const {
    const Column category = input.table.column(column, "column").as_category();
    const std::set<std::string> merged(values.begin(), values.end());
    Names texts = category.levels();
    std::ranges::replace_if(texts, [&](const std::string& text) { return merged.contains(text); }, into);
    const Column result = with_order_of(category, recoded(column, category.codes(), texts));
    return {.table = input.table.with(result),
            .notes = {fmt::format("Had {}, and now has {}.", counted(texts.size(), "category", "categories"),
                                  in_words(static_cast<double>(result.levels().size())))},
            .made_from = {{column, {column}}}};
  }
};

}  // namespace

StepKind retype_kind() {
  Schema<Retype> schema;
  schema
      .add(&Retype::column, {.key = "column",
                             .label = "Column",
                             .help = "The column to convert.",
                             .kind = FieldKind::Column,
                             .required = true})
      .add(&Retype::type, {.key = "type",
                           .label = "New type",
                           .help = "Cells that do not fit the type become blanks, and are counted.",
                           .kind = FieldKind::Choice,
                           .choices = {{"number", "Number", ColumnType::Number},
                                       {"category", "Category", ColumnType::Category},
                                       {"datetime", "Date", ColumnType::DateTime}}})
      .add(&Retype::decimal_mark, reader_field("decimal-mark", {"type", {"number"}}))
      .add(&Retype::date_order, reader_field("date-order", {"type", {"datetime"}}));
  return bind_kind({.key = "retype",
                    .title = "Change type",
                    .help = "Treats a column as numbers, categories or dates.",
                    .learned_keys = keys_of(import_fields())},
                   schema);
}

StepKind rename_kind() {
  Schema<Rename> schema;
  schema
      .add(&Rename::column, {.key = "column",
                             .label = "Column",
                             .help = "The column to rename.",
                             .kind = FieldKind::Column,
                             .required = true})
      .add(&Rename::name,
           {.key = "name", .label = "New name", .help = "No other column may have it.", .required = true});
  return bind_kind({.key = "rename", .title = "Rename column", .help = "Gives a column a new name."}, schema);
}

StepKind remove_kind() {
  Schema<Remove> schema;
  schema.add(&Remove::columns, {.key = "columns",
                                .label = "Columns",
                                .help = "The columns to remove.",
                                .kind = FieldKind::Columns,
                                .unset = "Choose…",
                                .required = true});
  return bind_kind({.key = "remove", .title = "Remove columns", .help = "Leaves columns out of the table."}, schema);
}

StepKind merge_kind() {
  Schema<Merge> schema;
  schema
      .add(&Merge::column, {.key = "column",
                            .label = "Column",
                            .help = "The column whose categories to merge.",
                            .kind = FieldKind::Column,
                            .required = true})
      .add(&Merge::values, {.key = "values",
                            .label = "Merge",
                            .help = "The categories that become one.",
                            .kind = FieldKind::Levels,
                            .unset = "Choose…",
                            .level_of = "column",
                            .required = true})
      .add(&Merge::into, {.key = "into",
                          .label = "Into",
                          .help = "A new or existing category. Leave it empty to make them blanks.",
                          .unset = "blank"});
  return bind_kind(
      {.key = "merge", .title = "Merge categories", .help = "Turns several categories into one, or relabels one."},
      schema);
}

}  // namespace assay::steps
