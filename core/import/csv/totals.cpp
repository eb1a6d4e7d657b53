#include "core/import/csv/totals.h"

#include "core/base/text.h"
#include "core/import/cells/reading.h"

namespace assay::reading {
namespace {

double sum_of_filled(std::span<const double> numbers) {
  double sum = 0;
  for (const double number : numbers) sum += is_blank(number) ? 0 : number;
  return sum;
}

}  // namespace

bool is_plain_total(std::string_view cell) {
  const std::string folded = loosely_folded(trimmed(cell));
  std::string_view label = folded;
  take_suffix(label, ":");
  return is_one_of(trimmed(label),
                   {"total",          "totals",        "grand total",   "overall total", "sum",    "summe",  "gesamt",
                    "gesamtergebnis", "total général", "total general", "totale",        "totaal", "totalt", "suma",
                    "razem",          "итого",         "合計",          "合计",          "总计",   "総計"});
}

bool is_total_label(std::string_view cell) {
  const std::string folded = loosely_folded(cell);
  return is_plain_total(folded) || folded.starts_with("total ") || folded.starts_with("total:");
}

bool is_true_total(const TotalRow& total, const Names& names, const Table& table) {
  if (table.rows() == 0) return false;
  const Column* labels = total.label_column < names.size() ? table.find(names[total.label_column]) : nullptr;
  const std::string label = loosely_folded(total.cells[total.label_column]);
  if (!labels || !labels->is_category() || label.starts_with("total:")) return true;
  // A report may list only its largest rows, so a plain total may exceed their sum, unless it is a value like others.
  const bool may_exceed = is_plain_total(label) && !contains(labels->levels(), total.cells[total.label_column]);

  std::size_t numbers = 0;
  std::size_t zeros = 0;
  for (std::size_t i = 0; i < std::min(names.size(), total.cells.size()); ++i) {
    const Column* column = table.find(names[i]);
    const std::optional<Reading> reading = read_number(total.cells[i]);
    if (!column || column->type() != ColumnType::Number || !reading) continue;
    const double sum = sum_of_filled(column->numbers());
    ++numbers;
    zeros += sum == 0 && reading->first() == 0;
    for (const double value : reading->values) {
      if (sum != 0 && value / sum >= 1 - total_rounding && (may_exceed || value / sum <= 1 + total_rounding)) {
        return true;
      }
    }
  }
  return may_exceed && zeros > 0 && zeros == numbers;
}

bool ends_in_bare_total(const Table& table) {
  constexpr std::size_t fewest_rows = 3;
  // Two small numbers often add up to a third by chance.
  const double least_total = table.rows() == fewest_rows ? 100 : 0;
  if (table.rows() < fewest_rows) return false;
  const std::size_t last = table.rows() - 1;
  if (!table.columns().front().is_blank_at(last) || table.columns().front().is_blank_at(0)) return false;
  bool has_sum = false;
  for (const Column& column : table.columns()) {
    if (column.is_blank_at(last)) continue;
    if (column.type() != ColumnType::Number) return false;
    const std::span<const double> above = column.numbers().first(last);
    const double value = column.numbers()[last];
    // Other columns may hold averages, and one number alone may equal its column's sum by chance.
    const bool is_largest =
        std::ranges::none_of(above, [&](double number) { return std::abs(number) >= std::abs(value); });
    has_sum |= is_largest && std::abs(value) > least_total && std::abs(sum_of_filled(above) / value - 1) < 1e-6;
  }
  return has_sum;
}

}  // namespace assay::reading
