#include <algorithm>

#include "core/boosting/findings/levels.h"
#include "core/boosting/findings/sections.h"

namespace assay::boosting {
namespace {

/// The mean of each of a few runs of dots, which never part equal values.
Series trend_of(std::vector<std::pair<double, double>> dots) {
  const std::size_t run = std::max<std::size_t>(10, dots.size() / 25);
  std::ranges::sort(dots);
  Series trend{.name = "Average", .ink = 1};
  for (std::size_t begin = 0, end = 0; begin < dots.size(); begin = end) {
    double x = 0;
    double y = 0;
    for (; end < dots.size() && (end - begin < run || dots[end].first == dots[end - 1].first); ++end) {
      const auto count = static_cast<double>(end - begin + 1);
      x = std::lerp(x, dots[end].first, 1 / count);
      y = std::lerp(y, dots[end].second, 1 / count);
    }
    add_point(trend, x, y);
  }
  return trend;
}

void plot_by_number(Figure& figure, const Column& column, const Rows& rows, const std::vector<double>& effects,
                    Axis effect) {
  CloudPlot plot{.x = {column.name(), column.type() == ColumnType::DateTime ? NumberStyle::Date : NumberStyle::Plain},
                 .y = std::move(effect)};
  std::vector<std::pair<double, double>> dots;
  std::vector<double> of_blanks;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (column.is_blank_at(rows[i])) {
      of_blanks.push_back(effects[i]);
      continue;
    }
    plot.xs.push_back(column.local_time(rows[i]));
    plot.ys.push_back(effects[i]);
    plot.rows.push_back(rows[i]);
    dots.emplace_back(plot.xs.back(), effects[i]);
  }
  plot.lines = {trend_of(std::move(dots))};
  figure.plot = std::move(plot);
  figure.how_to_read =
      "Each dot is a row, and the line is their average. Above zero, the value raises the prediction; spread at one "
      "value comes from other features.";
  if (!of_blanks.empty()) {
    figure.how_to_read +=
        fmt::format(" A blank has an effect of {} on average.", in_words(mean(of_blanks), NumberStyle::Signed));
  }
}

void plot_by_level(Figure& figure, const Column& column, const Rows& rows, const std::vector<double>& effects,
                   Axis effect) {
  constexpr std::size_t most_levels = 9;
  const Levels levels = levels_of(column, rows, most_levels);
  CloudPlot plot{.x = std::move(effect), .xs = effects, .y_names = levels.names, .rows = rows};
  Random random(default_seed);
  for (const std::uint8_t level : levels.of_row) plot.ys.push_back(level + random.uniform(-0.25, 0.25));
  figure.plot = std::move(plot);
  figure.how_to_read =
      "Each dot is a row. To the right of zero, its value raises the prediction; spread comes from other features.";
}

Figure dependence_figure(const ViewModel& view_model, std::size_t feature, std::size_t place) {
  const Explanation& explanation = view_model.explanation();
  const Column& column = view_model.table.column(view_model.outcome.feature(feature));
  std::vector<double> effects(explanation.rows.size());
  for (std::size_t i = 0; i < effects.size(); ++i) effects[i] = explanation.at(i, view_model.output, feature);
  Figure figure{.id = fmt::format("dependence-{}", place + 1),
                .title = "Effect of " + column.name(),
                .pick_key = "row",
                .highlight = view_model.view.row};
  const Axis effect{"Effect on " + view_model.score_unit()};
  if (column.is_category()) {
    plot_by_level(figure, column, explanation.rows, effects, effect);
  } else {
    plot_by_number(figure, column, explanation.rows, effects, effect);
  }
  return figure;
}

}  // namespace

Section effects_section(const ViewModel& view_model) {
  constexpr std::size_t most_plots = 4;
  constexpr std::size_t most_listed = 30;
  const Outcome& outcome = view_model.outcome;
  std::vector<std::size_t> order = view_model.features_by_importance();
  Names names;
  Listing listing{
      .title = order.size() > most_listed ? fmt::format("The leading {} features", most_listed) : "Every feature",
      .how_to_read =
          "How far each moves a prediction on average. The intervals show only the luck of which "
          "rows were explained. Click a feature to plot it.",
      .headings = {{"Feature"}, {"Average effect"}},
      .pick_key = "feature"};
  for (const std::size_t feature : order) {
    names.push_back(outcome.feature(feature));
    if (names.size() <= most_listed)
      listing.rows.push_back({names.back(), view_model.explanation().importance[feature]});
  }
  std::ranges::stable_partition(
      order, [&](std::size_t feature) { return outcome.feature(feature) == view_model.view.feature; });
  listing.highlight = outcome.feature(order.front());

  Section section{.title = "Effects"};
  view_model.offer_classes(section);
  section.controls.push_back(ViewModel::control("feature", listing.highlight, names));
  for (std::size_t place = 0; place < std::min(most_plots, order.size()); ++place) {
    section.figures.push_back(dependence_figure(view_model, order[place], place));
  }
  section.listings.push_back(std::move(listing));
  return section;
}

}  // namespace assay::boosting
