#include "ui/forms/field_choices.h"

namespace assay::ui {
namespace {

/// All the values of a column that has few, and otherwise the commoner ones. Quick on ten million rows.
Names some_values_of(const Column& column) {
  constexpr std::size_t most_values = 1000;
  constexpr std::size_t most_rows = 100'000;
  Names texts;
  if (column.is_category() && column.levels().size() <= most_values) {
    texts = column.levels();
  } else {
    std::map<double, std::size_t> first_row;
    const std::size_t rows = column.size();
    for (std::size_t i = 0; i < std::min(rows, most_rows) && first_row.size() < most_values; ++i) {
      constexpr std::size_t large_prime = 2'654'435'761;  // strides over the rows without falling in with a pattern
      const std::size_t row = i * large_prime % rows;
      if (column.is_blank_at(row)) continue;
      first_row.try_emplace(column.is_category() ? column.codes()[row] : column.numbers()[row], row);
    }
    for (const auto& [value, row] : first_row) texts.push_back(column.text(row));
  }
  if (column.is_category() && column.level_order() == LevelOrder::Incidental) std::ranges::sort(texts);
  return texts;
}

bool is_offered(ColumnsOffered offered, ColumnType type) {
  switch (offered) {
    case ColumnsOffered::Numbers:
      return type == ColumnType::Number;
    case ColumnsOffered::NumbersAndDates:
      return type != ColumnType::Category;
    case ColumnsOffered::Dates:
      return type == ColumnType::DateTime;
    case ColumnsOffered::Categories:
      return type == ColumnType::Category;
    default:
      return true;
  }
}

Names columns_offered(const Field& field, const Table& table) {
  Names names;
  for (const Column& column : table.columns()) {
    if (is_offered(field.offers, column.type())) names.push_back(column.name());
  }
  return names;
}

}  // namespace

std::vector<Choice> choices_for(const Field& field, const Values& values, const Table& table) {
  if (!field.choices.empty()) return field.choices;
  if (field.kind == FieldKind::Column || field.kind == FieldKind::Columns)
    return choices_of(columns_offered(field, table));
  const Column* column = table.find(value_of<std::string>(values, field.level_of));
  return choices_of(column ? some_values_of(*column) : Names());
}

}  // namespace assay::ui
