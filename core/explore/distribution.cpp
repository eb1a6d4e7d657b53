#include "core/explore/distribution.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/round_step.h"
#include "core/explore/column_axis.h"

namespace assay::explore {
namespace {

struct Bins {
  double start = 0;
  double width = 1;
  std::size_t count = 1;
};

/// Covers every value, unless a few far ones would squeeze the rest into one bar.
Bins bins_for(const Column& column) {
  const std::vector<double> ends = quantiles_of(column.numbers(), std::array{0.0, 0.01, 0.99, 1.0});
  const double bulk = ends[2] - ends[1];
  const auto unless_far = [&](double extreme, double near) {
    return bulk > 0 && std::abs(extreme - near) > 2 * bulk ? near : extreme;
  };
  const double low = unless_far(ends[0], ends[1]);
  const double high = unless_far(ends[3], ends[2]);
  const double wanted = std::clamp(2 * std::sqrt(static_cast<double>(column.size())), 8.0, 40.0);

  // Where values come in whole units or days, so must the bins, or some would hold more values than others.
  const double unit = column.type() == ColumnType::DateTime ? seconds_a_day : 1;
  const bool is_whole = comes_in_whole(column.numbers(), unit);
  const double size = (high / wanted - low / wanted) / unit;
  if (!(size > 1e-300)) return {.start = is_blank(low) ? 0 : low - unit / 2, .width = unit};
  const double width = unit * round_step(is_whole ? std::max(size, 1.0) : size);
  const double start = std::floor(low / width) * width - (is_whole && width == unit ? unit / 2 : 0);
  return {start, width, static_cast<std::size_t>(std::clamp(high / width - start / width + 1e-9, 0.0, 100.0)) + 1};
}

Figure histogram(const Column& column, const Classes& groups) {
  const Bins bins = bins_for(column);
  const bool is_split = groups.count() > 1;
  XyPlot plot{.x = axis_of(column), .y = {.title = "Rows", .style = NumberStyle::Count, .min = 0}};
  std::vector<double> middles(bins.count);
  for (std::size_t i = 0; i < bins.count; ++i) middles[i] = bins.start + (static_cast<double>(i) + 0.5) * bins.width;
  for (const std::string& name : groups.names) {
    plot.series.push_back({.name = name,
                           .mark = is_split ? Mark::Line : Mark::Columns,
                           .ink = static_cast<Ink>(plot.series.size()),
                           .x = middles,
                           .y = std::vector<double>(bins.count)});
  }
  std::size_t beyond = 0;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (column.is_blank_at(row)) continue;
    // The nudge keeps 0.3 out of the bin that ends at 0.3.
    const double bin = column.numbers()[row] / bins.width - bins.start / bins.width + 1e-9;
    if (bin >= 0 && bin < static_cast<double>(bins.count)) {
      ++plot.series[groups.of_row[row]].y[static_cast<std::size_t>(bin)];
    } else {
      ++beyond;
    }
  }
  return {.id = "distribution",
          .title = beyond == 0 ? "Distribution" : fmt::format("Without {}", counted(beyond, "extreme row")),
          .how_to_read = "The height is the number of rows in each range of values. Blanks are left out.",
          .plot = std::move(plot)};
}

Figure value_counts(const Column& column, const Classes& groups) {
  const Classes values = classes_of(column, most_bars);
  BarPlot plot{.categories = values.names,
               .value = {.title = "Rows", .style = NumberStyle::Count},
               .category_title = column.name(),
               .layout = groups.count() > 1 ? BarLayout::Stacked : BarLayout::Grouped};
  for (const std::string& name : groups.names) {
    plot.series.push_back(
        {.name = name, .ink = static_cast<Ink>(plot.series.size()), .values = std::vector<double>(values.count())});
  }
  for (std::size_t row = 0; row < column.size(); ++row) ++plot.series[groups.of_row[row]].values[values.of_row[row]];
  return {.id = "distribution",
          .title = column.levels().size() > most_bars ? "Commonest values" : "Values",
          .how_to_read = "Each bar is the number of rows that have that value.",
          .plot = std::move(plot)};
}

}  // namespace

bool comes_in_whole(std::span<const double> numbers, double unit) {
  return std::ranges::all_of(
      numbers, [&](double number) { return is_blank(number) || number / unit == std::floor(number / unit); });
}

std::vector<double> quantiles_of(std::span<const double> numbers, std::span<const double> probabilities) {
  std::vector<double> present;
  present.reserve(numbers.size());
  std::ranges::remove_copy_if(numbers, std::back_inserter(present), is_blank);
  std::vector<double> quantiles(probabilities.size(), blank);
  auto settled = present.begin();
  for (std::size_t i = 0; i < probabilities.size() && !present.empty(); ++i) {
    const double place = probabilities[i] * static_cast<double>(present.size() - 1);
    const auto below = present.begin() + static_cast<std::ptrdiff_t>(place);
    std::nth_element(settled, below, present.end());
    settled = below;
    const double fraction = place - std::floor(place);
    quantiles[i] = fraction == 0 ? *below : std::lerp(*below, *std::min_element(below + 1, present.end()), fraction);
  }
  return quantiles;
}

Figure distribution_figure(const Column& column, const Classes& groups) {
  Figure figure = is_discrete(column) ? value_counts(column, groups) : histogram(column, groups);
  figure.width = FigureWidth::Full;
  return figure;
}

}  // namespace assay::explore
