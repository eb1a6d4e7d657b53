#include <fmt/format.h>

#include <algorithm>

#include "core/base/random.h"
#include "core/explore/column_axis.h"
#include "core/explore/pair_figures.h"
#include "core/explore/sample.h"

namespace assay::explore {
namespace {

constexpr std::size_t most_dots = 20'000;

double dot_place(const Dimension& along, Row row, Random& random) {
  return along.discrete ? along.classes.of_row[row] + random.uniform(-0.3, 0.3) : along.column.numbers()[row];
}

double shade_between(double low, double high, double number) {
  if (number <= low) return 0;
  if (number >= high) return 1;
  return (number / 2 - low / 2) / (high / 2 - low / 2);  // halved, so that no difference overflows
}

/// The scale stops short of the extremes, which would wash out the rest.
void shade_dots(CloudPlot& plot, const Column& column) {
  std::vector<double> sorted;
  for (const Row row : plot.rows) {
    if (!column.is_blank_at(row)) sorted.push_back(column.numbers()[row]);
  }
  if (sorted.empty()) return;
  std::ranges::sort(sorted);
  const std::size_t extremes = sorted.size() / 50;
  const double low = sorted[extremes];
  const double high = sorted[sorted.size() - 1 - extremes];
  for (const Row row : plot.rows) {
    const double number = column.numbers()[row];
    plot.shades.push_back(shade_between(low, high, number));
    plot.shade_values.push_back(number);
  }
  plot.shade_style = style_of(column);
  plot.shade_ends = {(low > sorted.front() ? "≤ " : "") + in_words(low, style_of(column)),
                     (high < sorted.back() ? "≥ " : "") + in_words(high, style_of(column))};
}

void colour_dots(CloudPlot& plot, const Dimension& colour) {
  plot.colour_title = colour.column.name();
  if (!colour.discrete) return shade_dots(plot, colour.column);
  plot.group_names = colour.classes.names;
  for (const Row row : plot.rows) plot.groups.push_back(colour.classes.of_row[row]);
}

}  // namespace

Figure cloud_figure(const Dimension& x, const Dimension& y, const Dimension* colour) {
  Rows drawable;
  for (Row row = 0; row < x.column.size(); ++row) {
    if ((x.discrete || !x.column.is_blank_at(row)) && (y.discrete || !y.column.is_blank_at(row))) {
      drawable.push_back(row);
    }
  }
  CloudPlot plot{.x = axis_of(x.column),
                 .y = axis_of(y.column),
                 .x_names = x.discrete ? x.classes.names : Names(),
                 .y_names = y.discrete ? y.classes.names : Names()};
  for (const Row place : sample_of(drawable.size(), most_dots)) plot.rows.push_back(drawable[place]);
  Random random(default_seed);
  random.shuffle(plot.rows);  // or in a sorted table the last group would cover the others
  for (const Row row : plot.rows) {
    plot.xs.push_back(dot_place(x, row, random));
    plot.ys.push_back(dot_place(y, row, random));
  }
  if (colour) colour_dots(plot, *colour);
  const bool is_sample = plot.rows.size() < drawable.size();
  return {.id = "rows",
          .title = is_sample ? "A sample of " + counted(plot.rows.size(), "row") : counted(plot.rows.size(), "row"),
          .how_to_read = fmt::format("Each dot is a row. {}Rows with a blank number cannot be drawn.",
                                     x.discrete || y.discrete ? "Dots are spread out within each category. " : ""),
          .plot = std::move(plot)};
}

}  // namespace assay::explore
