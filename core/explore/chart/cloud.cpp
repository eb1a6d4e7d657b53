#include "core/explore/chart/cloud.h"

#include <algorithm>

#include "core/base/random.h"
#include "core/explore/chart/smoother.h"
#include "core/explore/column_axis.h"
#include "core/explore/sample.h"

namespace assay::explore {
namespace {

constexpr std::size_t most_dots = 20'000;

/// Where each row's dot goes. Along names, dots are spread out, each always by the same amount.
class DotPlacer {
 public:
  DotPlacer(const ChartOutcome& outcome, const Table& table)
      : plan_(outcome.plan),
        x_(table.column(plan_.across)),
        y_(table.column(plan_.aggregate.column)),
        has_scale_(!outcome.tab.across.labels.positions.empty()) {
    ChartPlan classed = plan_;
    if (has_scale_) classed.across.clear();  // only the smoother needed its ranges
    crossing_ = chart_crossing(table, classed);
  }

  const Crossing& crossing() const { return crossing_; }
  double y(Row row) const { return y_.local_time(row); }

  double x(Row row) const {
    if (has_scale_) return x_.local_time(row);
    return static_cast<double>(crossing_.across.at(row)) + Random(row).uniform(-0.3, 0.3);
  }

  bool can_draw(Row row) const {
    return (plan_.log_x ? x(row) > 0 : !is_blank(x(row))) && (plan_.log_y ? y(row) > 0 : !is_blank(y(row)));
  }

 private:
  const ChartPlan& plan_;
  const Column& x_;
  const Column& y_;
  bool has_scale_;
  Crossing crossing_;
};

double shade_between(double low, double high, double number) {
  if (number <= low) return 0;
  if (number >= high) return 1;
  return (number / 2 - low / 2) / (high / 2 - low / 2);  // halved, so that no difference overflows
}

/// The scale stops short of the extremes, which would wash out the rest.
void shade_dots(CloudPlot& plot, const Column& column) {
  std::vector<double> sorted;
  for (const Row row : sample_of(column.size(), most_dots)) {
    if (!column.is_blank_at(row)) sorted.push_back(column.local_time(row));
  }
  if (sorted.empty()) return;
  std::ranges::sort(sorted);
  const std::size_t extremes = sorted.size() / 50;
  const double low = sorted[extremes];
  const double high = sorted[sorted.size() - 1 - extremes];
  for (const Row row : plot.rows) {
    const double number = column.local_time(row);
    plot.shades.push_back(is_blank(number) ? blank : shade_between(low, high, number));
    plot.shade_values.push_back(number);
  }
  plot.shade_style = style_of(column);
  plot.shade_ends = {(low > sorted.front() ? "≤ " : "") + in_words(low, style_of(column)),
                     (high < sorted.back() ? "≥ " : "") + in_words(high, style_of(column))};
}

CloudPlot undotted_plot(const ChartOutcome& outcome, std::size_t panel) {
  const ChartPlan& plan = outcome.plan;
  const CrossTab& tab = outcome.tab;
  const ClassLabels& across = tab.across.labels;
  const auto axis = [](const std::string& title, bool is_time, bool is_logarithmic) {
    return Axis{
        .title = title, .style = is_time ? NumberStyle::Date : NumberStyle::Plain, .logarithmic = is_logarithmic};
  };
  CloudPlot plot{.x = axis(plan.across, plan.is_along_time, plan.log_x),
                 .y = axis(plan.aggregate.column, plan.aggregate.is_time, plan.log_y),
                 .x_names = across.positions.empty() ? across.names : Names(),
                 .colour_title = plan.within + plan.shade};
  const bool is_split = tab.within.labels.is_split();
  if (is_split) plot.group_names = tab.within.labels.names;
  for (std::size_t colour = 0; colour < tab.within.labels.count() && plan.has_smoother; ++colour) {
    const std::size_t first = tab.cell(0, colour, panel);
    Series curve = smoothed(across.positions, std::span(tab.cells.values).subspan(first),
                            std::span(tab.cells.rows).subspan(first), plan.log_x);
    curve.name = is_split ? tab.within.labels.names[colour] : "Smoothed mean";
    curve.ink = is_split ? static_cast<Ink>(colour) : plan.shade.empty() ? 1 : neutral_ink;
    if (!curve.x.empty()) plot.lines.push_back(std::move(curve));
  }
  return plot;
}

/// Panels are compared by eye, so they have the same axes.
void share_axis(std::vector<CloudPlot>& plots, Axis CloudPlot::* axis, std::vector<double> CloudPlot::* places) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const CloudPlot& plot : plots) {
    for (const double place : plot.*places) {
      low = std::min(low, place);
      high = std::max(high, place);
    }
  }
  if (plots.size() < 2 || !(low < high)) return;
  for (CloudPlot& plot : plots) {
    (plot.*axis).min = low;
    (plot.*axis).max = high;
  }
}

}  // namespace

std::vector<CloudPlot> scatter_plots(const ChartOutcome& outcome, const Table& table) {
  std::vector<CloudPlot> plots;
  for (std::size_t panel = 0; panel < outcome.tab.panels.count(); ++panel)
    plots.push_back(undotted_plot(outcome, panel));
  if (table.rows() == 0) return plots;

  const DotPlacer dots(outcome, table);
  Rows drawable;
  drawable.reserve(table.rows());
  for (Row row = 0; row < table.rows(); ++row) {
    if (dots.can_draw(row)) drawable.push_back(row);
  }
  Rows sample = sample_of(drawable.size(), most_dots);
  Random(default_seed).shuffle(sample);  // or in a sorted table the last group would cover the others
  for (const Row place : sample) {
    const Row row = drawable[place];
    if (dots.crossing().panels.at(row) >= plots.size()) continue;
    CloudPlot& plot = plots[dots.crossing().panels.at(row)];
    plot.rows.push_back(row);
    plot.xs.push_back(dots.x(row));
    plot.ys.push_back(dots.y(row));
    if (!plot.group_names.empty()) plot.groups.push_back(static_cast<Ink>(dots.crossing().within.at(row)));
  }
  if (!outcome.plan.shade.empty()) {
    for (CloudPlot& plot : plots) shade_dots(plot, table.column(outcome.plan.shade));
  }
  share_axis(plots, &CloudPlot::x, &CloudPlot::xs);
  share_axis(plots, &CloudPlot::y, &CloudPlot::ys);
  return plots;
}

RowPlaces scatter_places(const ChartOutcome& outcome, const Table& table, std::size_t panel) {
  const DotPlacer dots(outcome, table);
  RowPlaces places;
  for (Row row = 0; row < table.rows(); ++row) {
    if (dots.crossing().panels.at(row) == panel && dots.can_draw(row)) places.rows.push_back(row);
  }
  places.across = for_every_row<double>(places.rows.size(), [&](std::size_t i) { return dots.x(places.rows[i]); });
  places.heights = for_every_row<double>(places.rows.size(), [&](std::size_t i) { return dots.y(places.rows[i]); });
  return places;
}

}  // namespace assay::explore
