#include "core/import/typing/survey.h"

#include "core/base/text.h"
#include "core/import/cells/formula_guard.h"
#include "core/import/cells/missing.h"
#include "core/import/cells/precision.h"
#include "core/import/cells/quick.h"

namespace assay::reading {
namespace {

constexpr std::size_t rounded_to_remember = 100;

/// Zero in a spreadsheet's accounting format, where that has no currency.
constexpr std::string_view padded_dash = " -   ";

void remember_word(Names& words, std::string_view word, std::size_t most = few_words) {
  if (words.size() < most && !contains(words, word)) words.emplace_back(word);
}

void remember_stray(std::vector<Example>& strays, std::string_view text, std::size_t row) {
  if (strays.size() > few_words || contains(strays, text, &Example::text)) return;
  strays.push_back({std::string(text), row});
}

std::optional<Reading> read_cell(std::string_view cell, ColumnType type) {
  if (type == ColumnType::Number) return read_number(cell);
  const double time = quick_time(cell);
  return is_blank(time) ? read_time(cell) : Reading{.values = {time, time, time}, .offset = quick_offset(cell)};
}

}  // namespace

CellValue Survey::add(std::string_view cell, std::size_t row, std::size_t count, const Names& declared_missing) {
  has_accounting_marks |= cell == padded_dash;
  cell = trimmed(unguarded(cell));
  if (cell.empty()) return {};
  const bool is_declared = is_declared_missing(cell, declared_missing);
  const std::optional<Reading> reading = is_declared ? std::nullopt : read_cell(cell, plan.type);
  if (!reading) {
    if (is_declared || is_missing_value(cell)) {
      remember_word(missing_words, cell);
    } else {
      strays += count;
      remember_stray(first_strays, cell, row);
    }
    return {};
  }
  values += count;
  if (is_blank(reading->values[plan.way])) misfits += count;
  if (reading->unit == "%") percentages += count;
  if (reading->is_range == IsRange::Possibly) possible_ranges += count;
  if (reading->is_short_month) short_months += count;
  if (reading->is_rounded) remember_word(first_rounded, cell, rounded_to_remember);
  if (reading->is_rounded && reading->first() >= smallest_long_id) long_ids += count;
  if (!reading->unit.empty()) remember_word(units, reading->unit);
  if (!first_ambiguous && reading->is_ambiguous()) first_ambiguous = Example{std::string(cell), row};
  fits &= reading->fits();
  usual &= reading->usual;
  has_codes |= reading->is_code;
  has_ranges |= reading->is_range == IsRange::Surely;
  has_accounting_marks |= reading->is_bracketed;
  has_currency_dashes |= reading->is_dash;
  has_short_years |= reading->has_short_year;
  return {reading->values[plan.way], reading->offset};
}

void Survey::merge(const Survey& later, std::size_t first_row) {
  values += later.values;
  misfits += later.misfits;
  strays += later.strays;
  percentages += later.percentages;
  long_ids += later.long_ids;
  possible_ranges += later.possible_ranges;
  short_months += later.short_months;
  fits &= later.fits;
  usual &= later.usual;
  has_codes |= later.has_codes;
  has_ranges |= later.has_ranges;
  has_accounting_marks |= later.has_accounting_marks;
  has_currency_dashes |= later.has_currency_dashes;
  has_short_years |= later.has_short_years;
  for (const std::string& unit : later.units) remember_word(units, unit);
  for (const std::string& word : later.missing_words) remember_word(missing_words, word);
  for (const std::string& cell : later.first_rounded) remember_word(first_rounded, cell, rounded_to_remember);
  for (const Example& stray : later.first_strays) remember_stray(first_strays, stray.text, first_row + stray.row);
  if (!first_ambiguous && later.first_ambiguous) {
    first_ambiguous = Example{later.first_ambiguous->text, first_row + later.first_ambiguous->row};
  }
}

}  // namespace assay::reading
