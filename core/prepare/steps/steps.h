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

/// Both blame the setting `key` for a column that is not of the type wanted.
[[noreturn]] void refuse_type(const Column& column, ColumnType wanted, const std::string& key);
const Column& column_of_type(const Table& table, const std::string& name, ColumnType type, const std::string& key);

/// What was typed for comparing with, or putting in, this column.
double typed_number(const std::string& text, const Column& column, const std::string& key);
Moment typed_date(const std::string& text, const Column& column, const std::string& key);

/// The table with a column that was made from `inputs`, and a note of its blanks.
StepOutcome with_new_column(const Table& table, Column column, Names inputs);

std::size_t blank_count(const Column& column);

/// `wanted`, or else that with the first number that makes it new.
std::string unused_name(const std::string& wanted, const Names& taken);

}  // namespace assay::steps
