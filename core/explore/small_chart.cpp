#include "core/explore/small_chart.h"

#include "core/explore/chart/figures.h"
#include "core/explore/column_use.h"

namespace assay::explore {

ChartOutcome small_chart(const Table& table, const std::string& column, const std::string& outcome, int most_bars,
                         const Progress& progress) {
  ChartSettings settings{.x = column, .y = outcome, .statistic = outcome.empty() ? Statistic::Count : Statistic::Mean};
  if (is_continuous(use_of(table.column(column)))) {
    settings.type = outcome.empty() ? ChartType::Histogram : ChartType::Line;
  }
  ChartPlan plan = plan_chart(table, settings).plan;
  if (!is_continuous(use_of(table.column(plan.across)))) plan.most = most_bars;
  return run_chart(table, plan, outcome.empty() ? People() : people_in(table), progress);
}

Figure small_figure(const ChartOutcome& chart, std::string id) {
  Figure figure = chart_figures(chart, {}).front();
  figure.id = std::move(id);
  if (auto* bars = std::get_if<BarPlot>(&figure.plot)) {
    bars->horizontal = true;
    bars->category_title.clear();
  }
  return figure;
}

}  // namespace assay::explore
