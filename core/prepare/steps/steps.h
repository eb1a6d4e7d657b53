#pragma once

#include "core/base/wording.h"
#include "core/prepare/moment.h"
#include "core/prepare/step_kind.h"

/// Each kind of step, and what they share.
namespace assay::steps {

StepKind filter_kind();
StepKind where_kind();
StepKind ratio_kind();
StepKind days_kind();
StepKind bands_kind();
StepKind fill_kind();
StepKind derive_kind();
StepKind retype_kind();
StepKind rename_kind();
StepKind remove_kind();
StepKind merge_kind();
StepKind summarise_kind();
StepKind append_kind();
StepKind join_kind();
StepKind distinct_kind();
StepKind pick_kind();
StepKind correct_kind();
StepKind arithmetic_kind();
StepKind date_parts_kind();
StepKind split_kind();
StepKind sequence_kind();
StepKind order_kind();
StepKind many_columns_kind();
StepKind history_kind();
StepKind widen_kind();
StepKind lengthen_kind();

/// Completes `kind` from the Settings' schema. Settings::describe takes nothing, or the names of the other tables.
template <class Settings>
StepKind bind_kind(StepKind kind, const Schema<Settings>& schema) {
  kind.fields = schema.fields();
  kind.apply = [schema](const StepInput& input) { return schema.read(input.step.settings).apply(input); };
  kind.describe = [schema](const Step& step) {
    const Settings settings = schema.read(step.settings);
    if constexpr (requires { settings.describe(); }) {
      return settings.describe();
    } else {
      Names others;
      for (const OtherTable& other : step.others) others.push_back(other.name);
      return settings.describe(quoted_list(others, 3));
    }
  };
  return kind;
}

/// The name of a column that a step makes, and can name by itself.
Field new_column_field();

/// Both must be filled in.
Field column_field(std::string key, std::string label, std::string help, ColumnsOffered offers = ColumnsOffered::Any);
Field columns_field(std::string key, std::string label, std::string help);

/// A setting of the file reader, for a step that turns text into numbers or dates.
Field reader_field(std::string_view key, Condition shown_when);

std::vector<Column> columns_called(const Table& table, const Names& names, const std::string& key);

/// A table to score has only the columns that the model needs, and nothing is made from the others.
inline bool is_wanted(const StepInput& input, const std::string& column) {
  return !input.scoring || input.table.find(column);
}

/// Both blame the setting `key` for a column that is not of the type wanted.
[[noreturn]] void refuse_type(const Column& column, ColumnType wanted, const std::string& key);
const Column& column_of_type(const Table& table, const std::string& name, ColumnType type, const std::string& key);

/// What was typed for comparing with, or putting in, this column.
double typed_number(const std::string& text, const Column& column, const std::string& key);
Moment typed_date(const std::string& text, const Column& column, const std::string& key);

/// The table with a column that was made from `inputs`, and a note of its blanks.
StepOutcome with_new_column(const Table& table, Column column, Names inputs);

/// The same for several, whose blanks go unsaid.
StepOutcome with_new_columns(const Table& table, const std::vector<Column>& columns, const Names& inputs);

/// The table with only the rows `kept`, which the columns `keys` decided.
StepOutcome with_rows(const Table& table, Rows kept, Names keys);

template <class Test>
Rows all_rows_where(std::size_t count, Test holds) {
  Rows rows;
  for (Row row = 0; row < count; ++row) {
    if (holds(row)) rows.push_back(row);
  }
  return rows;
}

/// A category whose levels stand in an order that plots are to follow.
Column in_level_order(const Column& category);

/// `changed`, with its order of levels meant if that of `original` was.
Column with_order_of(const Column& original, const Column& changed);

/// Without regard to letter case, and with runs of digits by their size: "Week 9" before "week 10".
bool is_naturally_before(std::string_view one, std::string_view other);

const Names& month_names();
/// From Monday.
const Names& weekday_names();
double start_of_day(double clock);

std::size_t blank_count(const Column& column);

/// `wanted`, or else that with the first number that makes it new.
std::string unused_name(const std::string& wanted, const Names& taken);

}  // namespace assay::steps
