#include "core/prepare/steps/steps.h"

#include "core/import/convert.h"

namespace assay::steps {
namespace {

std::string_view contents_of(ColumnType type) {
  if (type == ColumnType::Number) return "numbers";
  return type == ColumnType::Category ? "text" : "dates";
}

}  // namespace

Field new_column_field() {
  return {.key = "name",
          .label = "New column",
          .help = "What to call the result. A column that already has this name is replaced.",
          .unset = "automatic"};
}

void refuse_type(const Column& column, ColumnType wanted, const std::string& key) {
  refuse_setting(key, "{} holds {}, not {}. Choose another column, or change its type first.", in_quotes(column.name()),
                 contents_of(column.type()), contents_of(wanted));
}

const Column& column_of_type(const Table& table, const std::string& name, ColumnType type, const std::string& key) {
  const Column& column = table.column(name, key);
  if (column.type() != type) refuse_type(column, type, key);
  return column;
}

double typed_number(const std::string& text, const Column& column, const std::string& key) {
  if (const auto number = parse_number(text)) return *number;
  refuse_setting(key, "{} holds numbers, and {} is not a number.", in_quotes(column.name()), in_quotes(text));
}

Moment typed_date(const std::string& text, const Column& column, const std::string& key) {
  if (const auto moment = typed_moment(text)) return *moment;
  refuse_setting(key, "{} holds dates, and {} is not a clear date such as 2024-03-01.", in_quotes(column.name()),
                 in_quotes(text));
}

StepOutcome with_new_column(const Table& table, Column column, Names inputs) {
  const std::size_t blanks = blank_count(column);
  const std::string name = column.name();
  std::string note = fmt::format("{} {}, {}.", table.find(name) ? "Replaced" : "Added", in_quotes(name),
                                 blanks == 0 ? "with no blanks" : "which is blank in " + counted(blanks, "row"));
  return {.table = table.with(std::move(column)), .notes = {std::move(note)}, .made_from = {{name, std::move(inputs)}}};
}

std::size_t blank_count(const Column& column) {
  return static_cast<std::size_t>(std::ranges::count(column.codes(), blank_code) +
                                  std::ranges::count_if(column.numbers(), is_blank));
}

std::string unused_name(const std::string& wanted, const Names& taken) {
  std::string name = wanted;
  for (int number = 2; contains(taken, name); ++number) {
    name = fmt::format("{} {}", wanted, number);
  }
  return name;
}

}  // namespace assay::steps
