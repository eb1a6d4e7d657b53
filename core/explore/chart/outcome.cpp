#include "core/explore/chart/outcome.h"

#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/explore/column_use.h"
#include "core/explore/correlation.h"
#include "core/explore/own_clocks.h"
#include "core/explore/tabulate/ranges.h"

namespace assay::explore {
namespace {

/// Few enough to tell apart by colour, or to fit on a page as panels.
ClassChoices few_classes(std::size_t most, std::span<const double> weights) {
  return {.most_values = most, .most_ranges = 4, .most_periods = most + 1, .cut = Cut::EqualCounts, .weights = weights};
}

ClassChoices choices_across(const ChartPlan& plan, std::size_t rows, std::size_t colours) {
  using enum ChartType;
  const bool is_sum = adds_up(plan.aggregate.statistic);
  ClassChoices choices{.most_ranges = 12,
                       .most_periods = 40,
                       .cut = is_sum || plan.type == HeatMap ? Cut::EqualWidths : Cut::EqualCounts,
                       .grain = plan.grain};
  if (plan.type == Line || plan.type == Area || plan.type == Histogram) {
    // Each mean needs rows enough, and the curves share a number of points that can be told apart.
    constexpr std::size_t rows_a_mean = 50;
    choices.most_ranges = is_sum ? static_cast<std::size_t>(std::clamp(2 * std::sqrt(rows), 8.0, 40.0))
                                 : std::max<std::size_t>(std::min<std::size_t>(rows / rows_a_mean, 24) / colours, 4);
    choices.most_periods = 130;
  } else if (plan.type == Stacked) {
    choices.most_periods = 75;
  } else if (plan.type == HeatMap) {
    choices.most_values = choices.most_ranges = 25;
    choices.most_periods = 75;
  } else if (colours > 2) {
    choices.most_values = 10;
    choices.most_ranges = 6;
    choices.most_periods = 14;
  }
  if (plan.log_x && is_sum) choices.cut = Cut::EqualRatios;
  if (plan.most) choices.most_values = choices.most_ranges = static_cast<std::size_t>(*plan.most);
  return choices;
}

Classes classes_across(const Table& table, const ChartPlan& plan, std::size_t colours,
                       std::span<const double> weights) {
  const Column& column = table.column(plan.across);
  if (plan.type == ChartType::Scatter && is_continuous(use_of(column))) {
    return range_classes(on_own_clocks(column), {.most_ranges = 100, .cut = Cut::EqualCounts});  // for the smoother
  }
  ClassChoices choices = choices_across(plan, table.rows(), colours);
  choices.weights = weights;
  return classes_of(column, choices);
}

void note_what_a_log_hides(ChartOutcome& outcome, const Column& column) {
  const auto count =
      static_cast<std::size_t>(std::ranges::count_if(column.numbers(), [](double at) { return at <= 0; }));
  if (count == 0) return;
  outcome.notes.push_back(fmt::format("A log scale cannot show the {} where {} is zero or below.",
                                      counted(count, "row"), in_quotes(column.name())));
}

}  // namespace

Crossing chart_crossing(const Table& table, const ChartPlan& plan) {
  const std::span<const double> weights = summed_values(table, plan.aggregate);
  Crossing crossing;
  if (!plan.within.empty()) {
    const ClassChoices lines{.most_values = 25, .weights = weights};
    crossing.within =
        classes_of(table.column(plan.within), plan.type == ChartType::HeatMap ? lines : few_classes(7, weights));
  }
  if (!plan.panels.empty()) crossing.panels = classes_of(table.column(plan.panels), few_classes(7, weights));
  if (!plan.across.empty()) crossing.across = classes_across(table, plan, crossing.within.labels.count(), weights);
  return crossing;
}

ChartOutcome run_chart(const Table& table, const ChartPlan& plan, const People& people, const Progress& progress) {
  const Crossing crossing = chart_crossing(table, plan);
  progress.check();
  ChartOutcome outcome{plan, cross_tabulate(table, crossing, plan.aggregate, people, progress)};
  if (plan.type != ChartType::Scatter) return outcome;
  const Column& x = table.column(plan.across);
  const Column& y = table.column(plan.aggregate.column);
  if (plan.log_x) note_what_a_log_hides(outcome, x);
  if (plan.log_y) note_what_a_log_hides(outcome, y);
  if (crossing.across.labels.positions.empty()) return outcome;
  Correlation found = correlation_of(x.numbers(), y.numbers());
  found.rows = static_cast<std::size_t>(static_cast<double>(found.rows) / outcome.tab.design_effect);
  outcome.correlation = found.with_interval();
  return outcome;
}

}  // namespace assay::explore
