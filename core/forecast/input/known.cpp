#include "core/forecast/input/known.h"

#include <algorithm>

#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/study/groups.h"
#include "core/study/identifiers.h"

namespace assay::forecast {
namespace {

bool changes_within(const Column& column, std::span<const Code> series_of_row) {
  Rows first_rows(study::count_groups(series_of_row), no_row);
  for (Row row = 0; row < column.size(); ++row) {
    Row& first = first_rows[static_cast<std::size_t>(series_of_row[row])];
    if (first == no_row) first = row;
    if (study::cell_key(column, first) != study::cell_key(column, row)) return true;
  }
  return false;
}

/// The rarer values share one input, as the names of holidays should.
void add_indicators(const Column& column, std::vector<Column>& inputs) {
  constexpr std::size_t most_values = 6;
  std::vector<std::size_t> counts(column.levels().size() + 1);
  for (const Code code : column.codes()) ++counts[static_cast<std::size_t>(code - blank_code)];
  const auto usual = static_cast<Code>(std::ranges::max_element(counts) - counts.begin()) + blank_code;
  const auto add = [&](const std::string& name, auto holds) {
    std::vector<double> ones;
    for (const Code code : column.codes()) ones.push_back(holds(code));
    inputs.push_back(Column::of_numbers(name, std::move(ones)));
  };
  if (column.levels().size() > most_values) {
    add(column.name(), [&](Code code) { return code != usual && code != blank_code; });
    return;
  }
  for (Code level = 0; level < std::ssize(column.levels()); ++level) {
    if (level == usual) continue;
    add(fmt::format("{}: {}", column.name(), column.levels()[static_cast<std::size_t>(level)]),
        [&](Code code) { return code == level; });
  }
}

/// A flag that is written only where it holds is zero elsewhere.
Column with_blank_flags_as_zero(const Column& column) {
  std::vector<double> numbers(column.numbers().begin(), column.numbers().end());
  if (2 * std::ranges::count_if(numbers, is_blank) > std::ssize(numbers)) std::ranges::replace_if(numbers, is_blank, 0);
  return Column::of_numbers(column.name(), std::move(numbers));
}

}  // namespace

std::vector<Column> known_inputs(const Table& table, const Settings& settings, const Rows& future,
                                 std::span<const Code> series_of_row) {
  constexpr std::size_t most_guessed = 20;
  std::vector<Column> inputs;
  for (const Column& column : table.columns()) {
    const std::string& name = column.name();
    const bool is_named = contains(settings.known, name);
    if (name == settings.time || name == settings.value || contains(settings.series, name) ||
        column.type() == ColumnType::DateTime) {
      if (is_named)
        refuse_setting("known", "{} holds dates or has another role, so it cannot be a plan.", in_quotes(name));
      continue;
    }
    const bool is_planned = settings.known.empty() && inputs.size() < most_guessed &&
                            std::ranges::any_of(
                                future, [&](Row row) { return !column.is_blank_at(row); }) &&
                            !study::is_counter(column) && !study::is_identifier(column) &&
                            changes_within(column, series_of_row);
    if (!is_named && !is_planned) continue;
    if (column.is_category()) {
      add_indicators(column, inputs);
    } else {
      inputs.push_back(with_blank_flags_as_zero(column));
    }
  }
  return inputs;
}

}  // namespace assay::forecast
