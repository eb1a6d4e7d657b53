#include "ui/charts/canvas/same_figure.h"

#include <cstring>
#include <tuple>

namespace assay::ui {
namespace {

template <class Number>
bool same_bits(const std::vector<Number>& a, const std::vector<Number>& b) {
  return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(Number)) == 0);
}

// Each binding names every member, so that a new one cannot be overlooked.
auto without_plot(const Figure& figure) {
  const auto& [id, title, how_to_read, plot, pick_key, highlight, width, leads_to_rows, shows_individuals, actions] =
      figure;
  return std::tie(id, title, how_to_read, pick_key, highlight, width, leads_to_rows, shows_individuals, actions);
}

auto without_numbers(const CloudPlot& plot) {
  const auto& [x, y, xs, ys, x_names, y_names, shades, ends, shade_values, shade_style, groups, group_names,
               colour_title, rows, lines] = plot;
  return std::tie(x, y, x_names, y_names, ends, shade_style, groups, group_names, colour_title, rows, lines);
}

auto without_numbers(const HeatMap& map) {
  const auto& [row_names, column_names, values, value, row_title, column_title, diverging] = map;
  return std::tie(row_names, column_names, value, row_title, column_title, diverging);
}

}  // namespace

bool same_figure(const Figure& a, const Figure& b) {
  if (without_plot(a) != without_plot(b) || a.plot.index() != b.plot.index()) return false;
  if (const auto* cloud = std::get_if<CloudPlot>(&a.plot)) {
    const auto& other = std::get<CloudPlot>(b.plot);
    return without_numbers(*cloud) == without_numbers(other) && same_bits(cloud->xs, other.xs) &&
           same_bits(cloud->ys, other.ys) && same_bits(cloud->shades, other.shades) &&
           same_bits(cloud->shade_values, other.shade_values);
  }
  if (const auto* map = std::get_if<HeatMap>(&a.plot)) {
    const auto& other = std::get<HeatMap>(b.plot);
    return without_numbers(*map) == without_numbers(other) && same_bits(map->values, other.values);
  }
  return a.plot == b.plot;
}

}  // namespace assay::ui
