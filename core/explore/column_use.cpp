#include "core/explore/column_use.h"

#include "core/evaluate/names.h"
#include "core/explore/sample.h"
#include "core/study/identifiers.h"

namespace assay::explore {

ColumnUse use_of(const Column& column) {
  if (column.type() == ColumnType::DateTime) return ColumnUse::Time;
  if (column.is_category()) {
    const std::size_t levels = column.levels().size();
    return levels > 50 && 2 * levels > column.size() ? ColumnUse::Identifier : ColumnUse::Category;
  }
  constexpr std::size_t few = 10;
  std::vector<double> values;
  bool is_whole = true;
  for (const Row row : sample_of(column.size(), 20'000)) {
    const double number = column.numbers()[row];
    if (is_blank(number)) continue;
    is_whole = is_whole && number == std::floor(number);
    if (values.size() <= few && !contains(values, number)) values.push_back(number);
  }
  const bool counts_time = evaluate::has_word(column.name(), "hour day week month quarter year period");
  if (values.size() > 2 && is_whole && !counts_time && evaluate::is_named_like_id(column.name())) {
    return ColumnUse::Identifier;
  }
  return values.size() <= few ? ColumnUse::FewNumbers : ColumnUse::Quantity;
}

bool names_rows(const Column& column, const ColumnProfile& profile) {
  constexpr std::size_t most_categories = 10;
  if (profile.distinct <= most_categories || profile.distinct + profile.missing < column.size()) return false;
  return study::is_identifier(column) || study::is_counter(column);
}

}  // namespace assay::explore
