#include "core/explore/association.h"

#include "core/explore/column_use.h"
#include "core/explore/sample.h"
#include "core/explore/tabulate/summaries.h"

namespace assay::explore {
namespace {

Classes classes_to_compare(const Column& column) {
  const std::size_t ranges = std::clamp<std::size_t>(column.size() / 30, 3, 20);
  return classes_of(column,
                    {.most_values = 50, .most_ranges = ranges, .most_periods = ranges, .cut = Cut::EqualCounts});
}

}  // namespace

Associate associate_of(const Column& column, Measure measure) {
  if (column.is_category()) return {.classes = classes_to_compare(column)};
  if (measure == Measure::Spearman) return {.numbers = ranks_of(column)};
  return {.numbers = {column.numbers().begin(), column.numbers().end()}};
}

Association association_of(const Classes& groups, const Associate& explained) {
  const std::size_t width = groups.labels.count();
  if (explained.numbers.empty()) {
    std::vector<double> counts(width * explained.classes.labels.count());
    for (std::size_t row = 0; row < groups.of_row.size(); ++row)
      ++counts[explained.classes.at(row) * width + groups.at(row)];
    return {compare_counts(counts, width), groups.of_row.size()};
  }
  const Rows cells(groups.of_row.begin(), groups.of_row.end());
  const auto blanks = static_cast<std::size_t>(std::ranges::count_if(explained.numbers, is_blank));
  return {compare_means(moments_by_cell(explained.numbers, cells, width)), cells.size() - blanks};
}

std::vector<RankedColumn> rank_by_association(const Table& table, const Column& chosen, const Progress& progress) {
  constexpr std::size_t affordable_cells = 20'000'000;
  Rows rows =
      sample_of(table.rows(), std::clamp<std::size_t>(affordable_cells / table.columns().size(), 2'000, 200'000));
  std::erase_if(rows, [&](Row row) { return chosen.is_blank_at(row); });
  if (rows.empty()) return {};
  const Associate explained = associate_of(chosen.take(rows), Measure::Spearman);
  std::vector<RankedColumn> ranked(table.columns().size());
  parallel_for(ranked.size(), [&](std::size_t i) {
    progress.check();
    const Column& column = table.columns()[i];
    if (column == chosen || use_of(column) == ColumnUse::Identifier) return;
    ranked[i] = {column.name(), association_of(classes_to_compare(column.take(rows)), explained).test};
  });
  std::erase_if(ranked, [](const RankedColumn& column) { return !column.test.is_tested(); });
  std::ranges::stable_sort(ranked, std::greater(), [](const RankedColumn& column) { return column.test.strength; });
  return ranked;
}

}  // namespace assay::explore
