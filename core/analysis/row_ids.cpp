#include "core/analysis/row_ids.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/wording.h"

namespace assay {
namespace {

bool holds_id_texts(const Column& column) {
  constexpr std::size_t longest_id = 64;
  return column.levels().size() == column.size() &&
         std::ranges::all_of(column.levels(), [](const std::string& text) { return text.size() <= longest_id; });
}

bool holds_id_numbers(const Column& column, bool is_first) {
  const std::span<const double> cells = column.numbers();
  if (!std::ranges::all_of(cells, [](double number) { return number == std::floor(number); })) return false;
  if (std::ranges::adjacent_find(cells, std::greater_equal()) == cells.end()) return true;
  if (!is_first) return false;
  std::vector<double> sorted(cells.begin(), cells.end());
  std::ranges::sort(sorted);
  return std::ranges::adjacent_find(sorted) == sorted.end();
}

}  // namespace

const Column* id_column(const Table& table) {
  for (const Column& column : table.columns()) {
    const bool is_first = &column == &table.columns().front();
    if (column.is_category() && holds_id_texts(column)) return &column;
    if (column.type() == ColumnType::Number && holds_id_numbers(column, is_first)) return &column;
  }
  return nullptr;
}

std::string row_in_words(const Column* ids, Row row) {
  if (!ids) return "Row " + in_words(row + 1.0, NumberStyle::Count);
  return fmt::format("{} {}", ids->name(), ids->text(row));
}

}  // namespace assay
