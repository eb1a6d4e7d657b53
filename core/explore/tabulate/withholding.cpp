#include "core/explore/tabulate/withholding.h"

#include <fmt/format.h>

namespace assay::explore {
namespace {

void withhold(Summaries& summaries, std::size_t group) {
  summaries.rows[group] = 0;
  summaries.values[group] = summaries.low[group] = summaries.high[group] = blank;
  if (!summaries.boxes.empty()) std::ranges::fill(std::span(summaries.boxes).subspan(4 * group, 4), blank);
}

bool is_small_group(double rows, double least_rows) { return rows > 0 && rows < least_rows; }

void withhold_small_groups(Summaries& summaries, double least_rows) {
  for (std::size_t i = 0; i < summaries.count(); ++i) {
    if (!summaries.boxes.empty()) {  // a whisker ends at one row's value
      summaries.boxes[4 * i] = summaries.boxes[4 * i + 1];
      summaries.boxes[4 * i + 3] = summaries.boxes[4 * i + 2];
    }
    if (is_small_group(summaries.rows[i], least_rows)) withhold(summaries, i);
  }
}

/// The name of a rare value may be a person's. Those of ranges and periods say nothing.
void withhold_rare_names(ClassLabels& labels, std::span<const double> rows, double least_rows) {
  for (std::size_t i = 0, withheld = 0; i < labels.proper_count() && labels.positions.empty(); ++i) {
    if (rows[i] >= least_rows) continue;
    labels.names[i] = fmt::format("(small group {})", ++withheld);
    if (!labels.parts.empty()) std::ranges::fill(labels.parts[i], labels.names[i]);
  }
}

}  // namespace

bool shows_extremes(const CrossTab& tab) {
  return tab.aggregate.statistic == Statistic::Smallest || tab.aggregate.statistic == Statistic::Largest;
}

CrossTab without_small_groups(CrossTab tab, std::size_t least_rows) {
  const auto least = static_cast<double>(least_rows);
  std::vector<double> panel_rows(tab.panels.count());
  for (std::size_t cell = 0; cell < tab.cells.count(); ++cell)
    panel_rows[cell / tab.cell(0, 0, 1)] += tab.cells.rows[cell];
  withhold_rare_names(tab.panels, panel_rows, least);
  for (Margin* margin : {&tab.across, &tab.within}) {
    withhold_rare_names(margin->labels, margin->summaries.rows, least);
    withhold_small_groups(margin->summaries, least);
  }
  withhold_small_groups(tab.cells, least);
  withhold_small_groups(tab.total, least);
  return tab;
}

CrossTab without_small_groups_or_their_totals(const CrossTab& whole, std::size_t least_rows) {
  CrossTab tab = without_small_groups(whole, least_rows);
  const std::size_t width = tab.across.labels.count();
  for (std::size_t cell = 0; cell < tab.cells.count(); ++cell) {
    if (tab.cells.rows[cell] == whole.cells.rows[cell]) continue;
    withhold(tab.across.summaries, cell % width);
    withhold(tab.within.summaries, cell / width % tab.within.labels.count());
    withhold(tab.total, 0);
  }
  return tab;
}

}  // namespace assay::explore
