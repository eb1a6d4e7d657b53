#include "core/project/privacy/stand_in.h"

#include <algorithm>
#include <numeric>

#include "core/project/privacy/private_values.h"
#include "core/table/cell_counts.h"

namespace assay {
namespace {

/// The mean of each of `rows` stretches of the sorted numbers, or the stretch's middle value where many rows have it.
Column pooled_numbers(const Column& column, std::size_t rows, std::size_t least_rows) {
  std::vector<double> sorted;
  std::ranges::remove_copy_if(column.numbers(), std::back_inserter(sorted), is_blank);
  std::ranges::sort(sorted);
  const std::size_t groups = sorted.size() * rows / std::max<std::size_t>(column.size(), 1);
  std::vector<double> numbers(rows, blank);
  for (std::size_t group = 0; group < groups; ++group) {
    const std::size_t begin = group * sorted.size() / groups;
    const auto own = std::span(sorted).subspan(begin, (group + 1) * sorted.size() / groups - begin);
    // The ends keep the range, where they can.
    const double typical = group == 0 ? own.front() : group + 1 == groups ? own.back() : own[own.size() / 2];
    const bool is_common = std::ranges::equal_range(sorted, typical).size() >= least_rows;
    numbers[group] =
        is_common ? typical : std::accumulate(own.begin(), own.end(), 0.0) / static_cast<double>(own.size());
  }
  return column.type() == ColumnType::DateTime ? Column::of_times(column.name(), std::move(numbers))
                                               : Column::of_numbers(column.name(), std::move(numbers));
}

/// Each common level once, the commonest first, and then as often as its share asks.
Column pooled_levels(const Column& column, std::size_t rows, std::size_t least_rows) {
  const std::vector<Row> counts = rows_by_level(column);
  Rows common = all_rows(counts.size());
  std::erase_if(common, [&](Row level) { return counts[level] < least_rows; });
  std::ranges::stable_sort(common, std::greater(), [&](Row level) { return counts[level]; });
  Names texts;
  for (const Row level : common) texts.push_back(column.levels()[level]);
  for (const Row level : common) {
    const std::size_t share = (counts[level] * rows + column.size() - 1) / column.size();
    if (share > 1) texts.insert(texts.end(), share - 1, column.levels()[level]);
  }
  texts.resize(rows);
  return Column::of_texts(column.name(), texts);
}

}  // namespace

Table stand_in_for(const Table& table, const Names& wanted, std::size_t least_rows) {
  constexpr std::size_t most_rows = 1'000;
  const std::size_t rows = wanted.empty() ? 0 : std::min(table.rows() / least_rows, most_rows);
  std::vector<Column> columns;
  for (const Column& column : table.columns()) {
    if (rows == 0 || !contains(wanted, column.name()) || (column.is_category() && holds_people(column))) {
      columns.push_back(column.take(Rows(rows, no_row)));
    } else {
      columns.push_back(column.is_category() ? pooled_levels(column, rows, least_rows)
                                             : pooled_numbers(column, rows, least_rows));
    }
  }
  return Table(std::move(columns));
}

}  // namespace assay
