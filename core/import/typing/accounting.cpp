#include "core/import/typing/accounting.h"

#include "core/base/text.h"
#include "core/import/cells/missing.h"

namespace assay::reading {
namespace {

/// Such as "Cost ($)" or "net_EUR".
bool names_currency(std::string_view name) {
  while (!name.empty()) {
    const std::size_t end = std::min(name.find_first_of(" _,()[]"), name.size());
    if (is_currency(name.substr(0, end))) return true;
    name.remove_prefix(std::min(end + 1, name.size()));
  }
  return false;
}

bool may_be_zero(std::string_view cell, const Names& declared_missing) {
  return is_dash(cell) && !is_declared_missing(cell, declared_missing);
}

}  // namespace

bool dashes_are_zeros(const RawColumn& column, const Names& declared_missing) {
  const Survey& survey = column.parsed->survey;
  const auto is_open = [&](std::string_view word) { return may_be_zero(word, declared_missing); };
  if (survey.plan.type != ColumnType::Number || std::ranges::none_of(survey.missing_words, is_open)) return false;
  const bool holds_money =
      survey.has_accounting_marks || std::ranges::any_of(survey.units, is_currency) || names_currency(column.name);
  return survey.has_currency_dashes || (holds_money && !contains(column.parsed->values, 0.0));
}

void read_dashes_as_zeros(RawColumn& column, const Names& declared_missing) {
  const auto is_zero = [&](std::string_view cell) { return may_be_zero(trimmed(cell), declared_missing); };
  for (std::size_t level = 0; level < column.texts->levels.size(); ++level) {
    if (is_zero(column.texts->levels[level])) column.parsed->values[level] = 0;
  }
  std::erase_if(column.parsed->survey.missing_words, is_zero);
  column.parsed->survey.has_currency_dashes = true;
}

}  // namespace assay::reading
