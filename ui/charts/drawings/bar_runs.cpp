#include "ui/charts/drawings/bar_runs.h"

#include <array>
#include <utility>

#include "ui/charts/painting/figure_access.h"

namespace assay::ui {

std::vector<BarRun> runs_of(const BarPlot& plot, const FigureLook& look) {
  std::vector<BarRun> runs;
  std::vector<std::array<double, 2>> stacks(plot.categories.size());  // above and below zero
  for (const BarSeries& series : plot.series) {
    if (is_toggled(look, series.name)) continue;
    BarRun& run = runs.emplace_back(BarRun{&series});
    double level = plot.start;
    for (std::size_t i = 0; i < plot.categories.size(); ++i) {
      Bar bar{.estimate = {number_at(series.values, i), number_at(series.low, i), number_at(series.high, i)},
              .ink = series.ink};
      const double value = is_blank(bar.estimate.value) ? 0 : bar.estimate.value;
      double& stack = stacks[i][value < 0 ? 1 : 0];
      if (plot.layout == BarLayout::Stacked) bar.from = std::exchange(stack, stack + value);
      if (plot.layout == BarLayout::Waterfall) {
        bar.from = std::exchange(level, level + value);
        bar.ink = value < 0 ? loss_ink : gain_ink;
      }
      if (i < series.inks.size()) bar.ink = series.inks[i];
      bar.to = bar.from + value;
      if (i < series.boxes.size() && !is_blank(bar.estimate.value)) {
        bar.box = &series.boxes[i];
        bar.from = bar.box->low_quartile;
        bar.to = bar.box->high_quartile;
      } else if (!series.boxes.empty()) {
        bar.from = bar.to = blank;
      }
      run.bars.push_back(bar);
    }
  }
  return runs;
}

}  // namespace assay::ui
