#include "core/explore/chart/figures.h"

#include <fmt/format.h>

#include <numeric>

#include "core/analysis/series.h"
#include "core/explore/chart/cloud.h"
#include "core/explore/tabulate/outputs.h"
#include "core/explore/tabulate/wording.h"

namespace assay::explore {
namespace {

bool is_xy_plot(ChartType type) {
  return type == ChartType::Line || type == ChartType::Area || type == ChartType::Histogram;
}

/// Along numbers or dates, and not along names.
bool has_scale(const ChartOutcome& outcome) {
  return is_xy_plot(outcome.plan.type) && !outcome.tab.across.labels.positions.empty();
}

/// From left to right.
Rows drawn_classes(const ChartOutcome& outcome) {
  const Margin& across = outcome.tab.across;
  return has_scale(outcome) ? all_rows(across.labels.proper_count()) : shown_order(across, outcome.plan.sorting);
}

/// By class.
std::vector<double> places_across(const ChartOutcome& outcome) {
  if (has_scale(outcome)) return outcome.tab.across.labels.positions;
  const Rows places = places_in(drawn_classes(outcome));
  return {places.begin(), places.end()};
}

Ink ink_of(const ClassLabels& colours, std::size_t colour) {
  return colour == colours.proper_count() ? neutral_ink : static_cast<Ink>(colour);
}

std::string series_name(const CrossTab& tab, std::size_t colour) {
  return tab.within.labels.is_split() ? tab.within.labels.names[colour] : aggregate_title(tab.aggregate);
}

/// A heat map's lines from the top, where the highest numbers stand as they would on an axis.
Rows heat_map_lines(const ChartOutcome& outcome) {
  const Margin& lines = outcome.tab.within;
  if (lines.labels.positions.empty() || !lines.labels.period.empty()) return shown_order(lines, outcome.plan.sorting);
  Rows order = all_rows(lines.labels.count());
  std::ranges::reverse(std::span(order).first(lines.labels.proper_count()));
  return order;
}

/// The lowest and highest that any panel draws.
std::pair<double, double> reach_of_all_panels(const ChartOutcome& outcome) {
  const CrossTab& tab = outcome.tab;
  const ChartPlan& plan = outcome.plan;
  std::vector<double> reached = tab.cells.values;
  if (plan.type == ChartType::Stacked || plan.type == ChartType::Area) {
    reached.assign(2 * tab.cells.count(), 0);
    const std::size_t width = tab.across.labels.count();
    for (std::size_t cell = 0; cell < tab.cells.count(); ++cell) {
      const double value = tab.cells.values[cell];
      const std::size_t stack = cell / tab.cell(0, 0, 1) * width + cell % width;
      if (!is_blank(value)) reached[2 * stack + static_cast<std::size_t>(value < 0)] += value;
    }
  }
  append(reached, tab.cells.boxes);
  if (plan.has_intervals) {
    append(reached, tab.cells.low);
    append(reached, tab.cells.high);
  }
  if (plan.type == ChartType::Bar || plan.type == ChartType::Histogram) reached.push_back(0);
  std::erase_if(reached, [&](double value) { return is_blank(value) || (plan.log_y && value <= 0); });
  if (reached.empty()) return {blank, blank};
  return {std::ranges::min(reached), std::ranges::max(reached)};
}

Axis value_axis(const ChartOutcome& outcome) {
  const CrossTab& tab = outcome.tab;
  const ChartPlan& plan = outcome.plan;
  Axis axis{.title = plan.type == ChartType::Box ? tab.aggregate.column : aggregate_title(tab.aggregate),
            .style = style_of(tab),
            .logarithmic = plan.log_y};
  const auto [low, high] = reach_of_all_panels(outcome);
  if (tab.panels.is_split() && low < high) {
    axis.min = low;
    axis.max = high;
  }
  if (adds_up(tab.aggregate.statistic) && low >= 0 && !plan.log_y) axis.min = 0;
  return axis;
}

bool names_fit_side_by_side(const ClassLabels& labels) {
  const std::size_t longest = std::ranges::max(labels.names, {}, &std::string::size).size();
  return labels.count() <= 12 && longest * labels.count() <= 80;
}

BarPlot bar_plot(const ChartOutcome& outcome, std::size_t panel) {
  const CrossTab& tab = outcome.tab;
  const ClassLabels& across = tab.across.labels;
  const Rows order = drawn_classes(outcome);
  BarPlot plot{.value = value_axis(outcome),
               .category_title = across.title,
               .layout = outcome.plan.type == ChartType::Stacked ? BarLayout::Stacked : BarLayout::Grouped,
               .horizontal = across.period.empty() && (tab.panels.is_split() || !names_fit_side_by_side(across))};
  for (const Row own : order) plot.categories.push_back(across.names[own]);
  for (std::size_t colour = 0; colour < tab.within.labels.count(); ++colour) {
    BarSeries series{.name = series_name(tab, colour), .ink = ink_of(tab.within.labels, colour)};
    for (const Row own : order) {
      const std::size_t cell = tab.cell(own, colour, panel);
      if (outcome.plan.has_intervals) {
        add_bar(series, tab.cells.at(cell));
      } else {
        series.values.push_back(tab.cells.values[cell]);
      }
      if (!tab.within.labels.is_split()) series.inks.push_back(own < across.proper_count() ? 0 : neutral_ink);
      if (tab.aggregate.has_boxes) {
        const auto box = std::span(tab.cells.boxes).subspan(4 * cell, 4);
        series.boxes.push_back({box[0], box[1], box[2], box[3]});
      }
    }
    plot.series.push_back(std::move(series));
  }
  return plot;
}

Mark mark_of(const ChartOutcome& outcome) {
  const ChartPlan& plan = outcome.plan;
  if (plan.type == ChartType::Area) return Mark::Area;
  const bool has_columns = plan.type == ChartType::Histogram && !plan.log_x && outcome.tab.within.labels.count() <= 2;
  if (has_columns) return Mark::Columns;
  return plan.type == ChartType::Line && outcome.tab.across.labels.count() <= 40 ? Mark::LineAndPoints : Mark::Line;
}

XyPlot xy_plot(const ChartOutcome& outcome, std::size_t panel) {
  const CrossTab& tab = outcome.tab;
  const ClassLabels& across = tab.across.labels;
  XyPlot plot{.x = {.title = across.title,
                    .style = outcome.plan.is_along_time ? NumberStyle::Date : NumberStyle::Plain,
                    .logarithmic = outcome.plan.log_x},
              .y = value_axis(outcome)};
  const Rows order = drawn_classes(outcome);
  const std::vector<double> places = places_across(outcome);
  Names names;
  for (const Row own : order) names.push_back(across.names[own]);
  if (!has_scale(outcome)) plot.x_names = names;
  for (std::size_t colour = 0; colour < tab.within.labels.count(); ++colour) {
    Series series{.name = series_name(tab, colour),
                  .mark = mark_of(outcome),
                  .ink = ink_of(tab.within.labels, colour),
                  .x_labels = names};
    for (const Row own : order) {
      const Estimate figure = tab.cells.at(tab.cell(own, colour, panel));
      if (outcome.plan.has_intervals) {
        add_point(series, places[own], figure);
      } else {
        add_point(series, places[own], figure.value);
      }
    }
    plot.series.push_back(std::move(series));
  }
  return plot;
}

HeatMap heat_plot(const ChartOutcome& outcome, std::size_t panel) {
  const CrossTab& tab = outcome.tab;
  HeatMap map = heat_map_of(tab, tab.within, heat_map_lines(outcome), drawn_classes(outcome), panel);
  map.value = value_axis(outcome);
  return map;
}

std::string reading_of(const ChartOutcome& outcome) {
  const ChartPlan& plan = outcome.plan;
  if (plan.type == ChartType::Scatter) {
    return fmt::format("Each dot is a row; of a large table, a sample is drawn.{}",
                       plan.has_smoother ? " The curve follows the mean, from every row." : "");
  }
  if (plan.type == ChartType::Box) {
    return "Each box holds the middle half of the values, and its line is the median. The whiskers reach the "
           "furthest values within one and a half boxes.";
  }
  std::string text = plan.type == ChartType::HeatMap ? "The stronger the colour, the higher the figure."
                                                     : "Each mark is worked out from all of its rows.";
  if (plan.aggregate.statistic == Statistic::Share && plan.aggregate.base != ShareBase::Total) {
    const bool by_colour = plan.aggregate.base == ShareBase::EachWithin;
    text += fmt::format(" The shares add up to 100% for each {}.",
                        side_name((by_colour ? outcome.tab.within : outcome.tab.across).labels));
  }
  return plan.has_intervals ? text + " The whiskers or bands are 95% intervals." : text;
}

}  // namespace

std::string chart_title(const ChartOutcome& outcome) {
  const ChartPlan& plan = outcome.plan;
  const CrossTab& tab = outcome.tab;
  const std::string colours = tab.within.labels.title;
  const std::string by_colour = colours.empty() ? "" : ", by " + colours;
  if (plan.type == ChartType::Scatter) return plan.aggregate.column + " against " + plan.across + by_colour;
  if (plan.type == ChartType::Histogram && !plan.is_along_time) return "Distribution of " + plan.across + by_colour;
  const std::string what = plan.type == ChartType::Box ? plan.aggregate.column : aggregate_title(plan.aggregate);
  if (plan.across.empty()) return what;
  return what + " by " + side_name(tab.across.labels) + (colours.empty() ? "" : " and " + colours);
}

std::string panel_id(std::size_t panel) { return panel == 0 ? "chart" : fmt::format("panel-{}", panel + 1); }

std::vector<Figure> chart_figures(const ChartOutcome& outcome, const Table& table) {
  const ChartType type = outcome.plan.type;
  const ClassLabels& panels = outcome.tab.panels;
  std::vector<CloudPlot> clouds = type == ChartType::Scatter ? scatter_plots(outcome, table) : std::vector<CloudPlot>();
  const auto plot_of = [&](std::size_t panel) -> Plot {
    if (type == ChartType::Scatter) return std::move(clouds[panel]);
    if (type == ChartType::HeatMap) return heat_plot(outcome, panel);
    return is_xy_plot(type) ? Plot(xy_plot(outcome, panel)) : Plot(bar_plot(outcome, panel));
  };
  std::vector<Figure> figures;
  for (std::size_t panel = 0; panel < panels.count(); ++panel) {
    figures.push_back({.id = panel_id(panel),
                       .title = panels.is_split() ? panels.title + ": " + panels.names[panel] : chart_title(outcome),
                       .how_to_read = reading_of(outcome),
                       .plot = plot_of(panel),
                       .width = panels.count() > 1 ? FigureWidth::Half : FigureWidth::Full,
                       .leads_to_rows = true,
                       .shows_individuals = type == ChartType::Scatter});
  }
  return figures;
}

RowPlaces chart_places(const ChartOutcome& outcome, const Table& table, std::size_t panel) {
  const ChartType type = outcome.plan.type;
  const CrossTab& tab = outcome.tab;
  if (table.rows() == 0) return {};
  if (type == ChartType::Scatter) return scatter_places(outcome, table, panel);
  const Rows series =
      type == ChartType::HeatMap ? places_in(heat_map_lines(outcome)) : all_rows(tab.within.labels.count());
  const Crossing crossing = chart_crossing(table, outcome.plan);
  return places_of_rows(table, tab.aggregate, {crossing.across, places_across(outcome)}, {crossing.within, series},
                        crossing.panels, panel);
}

std::size_t rows_off_the_axis(const ChartOutcome& outcome) {
  if (!has_scale(outcome)) return 0;
  const Margin& across = outcome.tab.across;
  const auto leftovers = std::span(across.summaries.rows).last(across.labels.leftovers);
  return static_cast<std::size_t>(std::accumulate(leftovers.begin(), leftovers.end(), 0.0));
}

}  // namespace assay::explore
