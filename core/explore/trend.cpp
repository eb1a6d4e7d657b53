#include <fmt/format.h>

#include <algorithm>

#include "core/explore/column_axis.h"
#include "core/explore/pair_figures.h"

namespace assay::explore {
namespace {

/// Welford's running mean and spread.
struct RunningMoments {
  double count = 0;
  double mean = 0;
  double squares = 0;

  void add(double value) {
    const double step = value - mean;
    mean += step / ++count;
    squares += step * (value - mean);
  }

  Estimate mean_estimate() const {
    if (count == 0 || !std::isfinite(mean)) return {};
    if (count < 2 || !std::isfinite(squares)) return {.value = mean};
    const double half_width = t_95(count - 1) * std::sqrt(squares / (count - 1) / count);
    return {mean, mean - half_width, mean + half_width};
  }

  Estimate rate_estimate() const { return count == 0 ? Estimate() : rate_interval(std::round(mean * count), count); }
};

/// A curve for each name, with an estimate for each class of x.
struct Trend {
  std::string title;
  Axis value;
  Names names;
  std::vector<std::vector<Estimate>> curves;
  bool adds_up = false;
};

template <class ValueAt>
std::vector<std::vector<Estimate>> tallied(const Classes& x, const Classes& groups, ValueAt value_at,
                                           Estimate (RunningMoments::*estimate)() const) {
  std::vector tallies(groups.count(), std::vector<RunningMoments>(x.count()));
  for (std::size_t row = 0; row < x.of_row.size(); ++row) {
    if (const double value = value_at(row); !is_blank(value)) tallies[groups.of_row[row]][x.of_row[row]].add(value);
  }
  std::vector<std::vector<Estimate>> curves(groups.count());
  for (std::size_t i = 0; i < curves.size(); ++i) {
    std::ranges::transform(tallies[i], std::back_inserter(curves[i]), estimate);
  }
  return curves;
}

Trend mean_trend(const Dimension& x, const Dimension& y, const Classes& groups) {
  const std::string title = "Mean " + y.column.name();
  const auto value_at = [&](std::size_t row) { return y.column.numbers()[row]; };
  return {title,
          {.title = title, .style = style_of(y.column)},
          groups.names,
          tallied(x.classes, groups, value_at, &RunningMoments::mean_estimate)};
}

/// Of two values the second, which is the rarer or the 1; otherwise the first.
Trend rate_trend(const Dimension& x, const Dimension& y, const Classes& groups) {
  const bool has_blanks = y.classes.names.back() == blank_class_name;
  const std::size_t followed = y.classes.count() - (has_blanks ? 1 : 0) == 2 ? 1 : 0;
  const auto value_at = [&](std::size_t row) { return y.classes.of_row[row] == followed ? 1.0 : 0.0; };
  return {fmt::format("Share where {} is {}", y.column.name(), y.classes.names[followed]),
          {.title = "Share of rows", .style = NumberStyle::Percent, .min = 0},
          groups.names,
          tallied(x.classes, groups, value_at, &RunningMoments::rate_estimate)};
}

Trend share_trend(const Dimension& x, const Dimension& y) {
  std::vector counts(y.classes.count(), std::vector<double>(x.classes.count()));
  for (std::size_t row = 0; row < x.column.size(); ++row) ++counts[y.classes.of_row[row]][x.classes.of_row[row]];
  Trend trend{.title = "Shares of " + y.column.name(),
              .value = {.title = "Share of rows", .style = NumberStyle::Percent, .min = 0},
              .names = y.classes.names,
              .adds_up = true};
  for (const std::vector<double>& own : counts) {
    std::ranges::transform(own, x.classes.sizes, std::back_inserter(trend.curves.emplace_back()),
                           [](double count, double size) { return Estimate{.value = count / size}; });
  }
  return trend;
}

std::vector<double> part_of(const std::vector<Estimate>& curve, double Estimate::* part) {
  std::vector<double> numbers(curve.size());
  std::ranges::transform(curve, numbers.begin(), part);
  return numbers;
}

template <class Drawn>
void set_intervals(Drawn& marks, const Trend& trend, const std::vector<Estimate>& curve) {
  if (trend.adds_up) return;
  marks.low = part_of(curve, &Estimate::low);
  marks.high = part_of(curve, &Estimate::high);
}

BarPlot trend_bars(const Trend& trend, const Dimension& x) {
  BarPlot plot{.categories = x.classes.names,
               .value = trend.value,
               .category_title = x.column.name(),
               .layout = trend.adds_up ? BarLayout::Stacked : BarLayout::Grouped};
  for (std::size_t i = 0; i < trend.curves.size(); ++i) {
    plot.series.push_back(
        {.name = trend.names[i], .ink = static_cast<Ink>(i), .values = part_of(trend.curves[i], &Estimate::value)});
    set_intervals(plot.series.back(), trend, trend.curves[i]);
  }
  return plot;
}

XyPlot trend_lines(const Trend& trend, const Dimension& x) {
  XyPlot plot{.x = axis_of(x.column), .y = trend.value};
  for (std::size_t i = 0; i < trend.curves.size(); ++i) {
    Series series{.name = trend.names[i], .mark = Mark::LineAndPoints, .ink = static_cast<Ink>(i)};
    std::vector<Estimate> placed;
    for (std::size_t at = 0; at < x.classes.count(); ++at) {
      if (is_blank(x.classes.centres[at]) || is_blank(trend.curves[i][at].value)) continue;
      const double centre = x.classes.centres[at];
      series.x.push_back(x.column.type() == ColumnType::DateTime ? std::round(centre) : centre);
      placed.push_back(trend.curves[i][at]);
    }
    series.y = part_of(placed, &Estimate::value);
    set_intervals(series, trend, placed);
    plot.series.push_back(std::move(series));
  }
  return plot;
}

Trend trend_of(const Dimension& x, const Dimension& y, const Dimension* colour) {
  if (y.discrete && !colour && y.classes.count() > 2) return share_trend(x, y);
  const Classes everyone = one_class("All rows", colour ? 0 : x.column.size());
  const Classes& groups = colour ? colour->classes : everyone;
  return y.discrete ? rate_trend(x, y, groups) : mean_trend(x, y, groups);
}

}  // namespace

Figure trend_figure(const Dimension& x, const Dimension& y, const Dimension* colour) {
  const Trend trend = trend_of(x, y, colour);
  return {.id = "trend",
          .title = colour ? trend.title + ", by " + colour->column.name() : trend.title,
          .how_to_read = fmt::format("From every row.{}{}",
                                     x.discrete ? "" : " Each point stands for a range that holds about as many rows.",
                                     trend.adds_up ? "" : " The whiskers are 95% intervals."),
          .plot = x.discrete ? Plot(trend_bars(trend, x)) : Plot(trend_lines(trend, x))};
}

}  // namespace assay::explore
