#include "core/import/sheet/totals.h"

#include "core/base/text.h"
#include "core/import/cells/missing.h"
#include "core/import/cells/reading.h"

namespace assay::reading {
namespace {

struct ColumnSum {
  double sum = 0;
  double largest = 0;  ///< in size
};

ColumnSum sum_above(const RawColumn& column, std::size_t end, const Rows& skipped) {
  ColumnSum found;
  for (Row row = 0; row < end; ++row) {
    const double number = column.value(row);
    if (is_blank(number) || std::ranges::binary_search(skipped, row)) continue;
    found.sum += number;
    found.largest = std::max(found.largest, std::abs(number));
  }
  return found;
}

bool is_blank_cell(const RawColumn& column, std::size_t row, const Names& declared_missing) {
  if (column.parsed) return is_blank(column.value(row));
  const Code code = column.texts->codes[row];
  if (code == blank_code) return true;
  const std::string_view text = trimmed(column.texts->levels[static_cast<std::size_t>(code)]);
  return text.empty() || is_missing_text(text) || is_declared_missing(text, declared_missing);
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

bool is_true_total(const TotalRow& total, std::span<const RawColumn> columns, const Rows& subtotals) {
  const std::size_t rows = columns.front().size();
  if (rows == 0) return false;
  const std::string& typed = total.cells[total.label_column];
  const std::string label = loosely_folded(typed);
  if (total.label_column >= columns.size() || columns[total.label_column].parsed || label.starts_with("total:")) {
    return true;
  }
  // A report may list only its largest rows, so a plain total may exceed their sum, unless it is a value like others.
  const auto is_label = [&](const std::string& level) { return trimmed(level) == typed; };
  const bool may_exceed =
      is_plain_total(label) && std::ranges::none_of(columns[total.label_column].texts->levels, is_label);

  std::size_t numbers = 0;
  std::size_t zeros = 0;
  for (std::size_t i = 0; i < std::min(columns.size(), total.cells.size()); ++i) {
    const std::optional<Reading> reading = read_number(total.cells[i]);
    if (!columns[i].holds_numbers() || !reading) continue;
    const double sum = sum_above(columns[i], rows, subtotals).sum;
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

bool ends_in_bare_total(std::span<const RawColumn> columns, const Rows& subtotals, const Names& declared_missing) {
  constexpr std::size_t fewest_rows = 3;
  const RawColumn& first = columns.front();
  const std::size_t rows = first.size() - subtotals.size();
  // Two small numbers often add up to a third by chance.
  const double least_total = rows == fewest_rows ? 100 : 0;
  const std::size_t last = first.size() - 1;
  if (rows < fewest_rows || (!subtotals.empty() && subtotals.back() == last)) return false;
  if (!is_blank_cell(first, last, declared_missing) || is_blank_cell(first, 0, declared_missing)) return false;
  bool has_sum = false;
  for (const RawColumn& column : columns) {
    if (is_blank_cell(column, last, declared_missing)) continue;
    if (!column.holds_numbers()) return false;
    const ColumnSum above = sum_above(column, last, subtotals);
    const double value = column.value(last);
    // Other columns may hold averages, and one number alone may equal its column's sum by chance.
    has_sum |= std::abs(value) > std::max(above.largest, least_total) && std::abs(above.sum / value - 1) < 1e-6;
  }
  return has_sum;
}

}  // namespace assay::reading
