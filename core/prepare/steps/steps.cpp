#include "core/prepare/steps/steps.h"

#include "core/base/text.h"
#include "core/import/cells/calendar.h"
#include "core/import/convert.h"
#include "core/import/options.h"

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

Field column_field(std::string key, std::string label, std::string help, ColumnsOffered offers) {
  return {.key = std::move(key),
          .label = std::move(label),
          .help = std::move(help),
          .kind = FieldKind::Column,
          .required = true,
          .offers = offers};
}

Field columns_field(std::string key, std::string label, std::string help) {
  Field field = column_field(std::move(key), std::move(label), std::move(help));
  field.kind = FieldKind::Columns;
  field.unset = "Choose…";
  return field;
}

Field reader_field(std::string_view key, Condition shown_when) {
  Field field = *std::ranges::find(import_fields(), key, &Field::key);
  field.shown_when = std::move(shown_when);
  field.advanced = false;
  return field;
}

std::vector<Column> columns_called(const Table& table, const Names& names, const std::string& key) {
  std::vector<Column> columns;
  for (const std::string& name : names) columns.push_back(table.column(name, key));
  return columns;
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

StepOutcome with_new_columns(const Table& table, const std::vector<Column>& columns, const Names& inputs) {
  StepOutcome outcome{.table = table};
  Names added;
  Names replaced;
  for (const Column& column : columns) {
    (table.find(column.name()) ? replaced : added).push_back(column.name());
    outcome.table = outcome.table.with(column);
    outcome.made_from[column.name()] = inputs;
  }
  if (!added.empty()) outcome.notes.push_back(fmt::format("Added {}.", quoted_list(added)));
  if (!replaced.empty()) outcome.notes.push_back(fmt::format("Replaced {}.", quoted_list(replaced)));
  return outcome;
}

StepOutcome with_rows(const Table& table, Rows kept, Names keys) {
  return {.table = kept.size() == table.rows() ? table : table.take(kept),
          .notes = {fmt::format("Kept {} of {}.", in_words(static_cast<double>(kept.size())),
                                counted(table.rows(), "row"))},
          .row_effect = RowEffect::Drops,
          .row_keys = std::move(keys),
          .origins = std::move(kept)};
}

Column in_level_order(const Column& category) {
  return Column::of_codes(category.name(), {category.codes().begin(), category.codes().end()}, category.levels(),
                          LevelOrder::Meaningful);
}

Column with_order_of(const Column& original, const Column& changed) {
  return changed.is_category() && original.level_order() == LevelOrder::Meaningful ? in_level_order(changed) : changed;
}

bool is_naturally_before(std::string_view one, std::string_view other) {
  const auto lower = [](char letter) {
    return static_cast<unsigned char>(is_upper(letter) ? letter - 'A' + 'a' : letter);
  };
  const auto size_of = [](std::string_view digits) {
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return std::pair(digits.size(), digits);
  };
  std::string_view left = one;
  std::string_view right = other;
  while (!left.empty() && !right.empty()) {
    if (is_digit(left.front()) && is_digit(right.front())) {
      if (const auto order = size_of(take_digits(left)) <=> size_of(take_digits(right)); std::is_neq(order))
        return std::is_lt(order);
      continue;
    }
    if (lower(left.front()) != lower(right.front())) return lower(left.front()) < lower(right.front());
    left.remove_prefix(1);
    right.remove_prefix(1);
  }
  return left.empty() && right.empty() ? one < other : left.empty();
}

const Names& month_names() {
  static const Names names = {"January", "February", "March",     "April",   "May",      "June",
                              "July",    "August",   "September", "October", "November", "December"};
  return names;
}

const Names& weekday_names() {
  static const Names names = {"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"};
  return names;
}

double start_of_day(double clock) { return std::floor(clock / reading::seconds_in_day) * reading::seconds_in_day; }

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
