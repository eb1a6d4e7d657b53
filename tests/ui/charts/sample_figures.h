#pragma once

#include <fmt/format.h>

#include "core/analysis/figure.h"

/// Small figures of each kind, whose one name of the user's is `name`.
namespace assay::test {

inline Figure curve_figure(const std::string& name = "Model") {
  XyPlot plot{.x = {"Share treated", NumberStyle::Percent, 0, 1},
              .y = {"Extra visits", NumberStyle::Count},
              .series = {{name, Mark::Line, 0, {0, 0.5, 1}, {0, 80, 100}, {0, 70, 85}, {0, 90, 115}},
                         {"Random", Mark::DashedLine, neutral_ink, {0, 1}, {0, 100}}},
              .markers = {{"Cut-off", 0.25, "cut-off"}}};
  return {
      .id = "curve", .title = "Gain", .how_to_read = "Higher is better. Drag the line to cut elsewhere.", .plot = plot};
}

inline Figure bar_figure(Names categories, std::vector<double> values) {
  BarPlot plot{.categories = std::move(categories), .value = {"Credit"}, .series = {{.values = std::move(values)}}};
  return {.id = "bars", .title = "Credit by channel", .plot = plot, .pick_key = "channel"};
}

inline Figure cloud_figure(const std::string& name = "Age") {
  CloudPlot plot{.x = {name}, .y = {"Spend"}, .xs = {1, 2, 3}, .ys = {10, 30, 20}, .rows = {4, 5, 1233}};
  return {.id = "cloud", .title = "Spend by age", .plot = plot, .pick_key = "row"};
}

inline Figure heat_figure(const std::string& name = "a") {
  HeatMap map{.row_names = {name, "b"},
              .column_names = {"c", "d"},
              .values = {0.1F, -1, 1, 0},
              .value = {"Correlation"},
              .diverging = true};
  return {.id = "heat", .title = "Correlations", .plot = map, .pick_key = "feature"};
}

inline Figure tree_figure(const std::string& name = "root") {
  TreePlot plot{.nodes = {{.label = name},
                          {.parent = 0, .label = "left", .collapsed = true},
                          {.parent = 1, .label = "needle"},
                          {.parent = 1, .label = "hay"},
                          {.parent = 0, .label = "right", .detail = "40 rows"}}};
  return {.id = "tree", .title = "Features", .plot = plot, .pick_key = "feature", .width = FigureWidth::Full};
}

inline Figure flow_figure(FlowLayout layout, const std::string& name = "Email") {
  FlowPlot plot{.layout = layout,
                .nodes = {{"Start", neutral_ink, 0}, {name, 0, 1}, {"Search", 1, 1}, {"Bought", gain_ink, 2}},
                .links = {{0, 1, 30}, {0, 2, 10}, {1, 3, 30}, {2, 3, 10}},
                .weight = {"Journeys", NumberStyle::Count}};
  return {
      .id = layout == FlowLayout::Graph ? "graph" : "sankey", .title = "Journeys", .plot = plot, .pick_key = "channel"};
}

inline std::vector<Figure> one_of_each(const std::string& name) {
  return {curve_figure(name),
          bar_figure({name, "other"}, {2, 1}),
          cloud_figure(name),
          heat_figure(name),
          tree_figure(name),
          flow_figure(FlowLayout::Graph, name),
          flow_figure(FlowLayout::Sankey, name)};
}

}  // namespace assay::test
