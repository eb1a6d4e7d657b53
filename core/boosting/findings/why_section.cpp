#include <algorithm>
#include <numeric>

#include "core/boosting/deciding/reasons.h"
#include "core/boosting/exports.h"
#include "core/boosting/findings/row_figures.h"
#include "core/boosting/findings/sections.h"
#include "core/evaluate/bands.h"
#include "core/evaluate/uncertainty.h"

namespace assay::boosting {
namespace {

/// The mean of each of a few runs of dots, which never part equal values.
Series trend_of(std::vector<std::pair<double, double>> dots) {
  const std::size_t run = std::max<std::size_t>(10, dots.size() / 25);
  std::ranges::sort(dots);
  Series trend{.name = "Average", .ink = neutral_ink};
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
  const bool is_probability = effect.style == NumberStyle::Points;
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
        fmt::format(" A blank has an effect of {} on average.", effect_in_words(mean(of_blanks), is_probability));
  }
}

void plot_by_level(Figure& figure, const Column& column, const Rows& rows, const std::vector<double>& effects,
                   Axis effect) {
  constexpr std::size_t most_levels = 9;
  const evaluate::Levels levels = evaluate::levels_of(column, rows, most_levels);
  CloudPlot plot{.x = std::move(effect), .xs = effects, .y_names = levels.names, .rows = rows};
  Random random(default_seed);
  for (const std::uint8_t level : levels.of_row) plot.ys.push_back(level + random.uniform(-0.25, 0.25));
  figure.plot = std::move(plot);
  figure.how_to_read =
      "Each dot is a row. To the right of zero, its value raises the prediction; spread comes from other features.";
}

Figure dependence_figure(const ViewModel& view_model, std::size_t feature, const std::vector<double>& effects,
                         std::size_t place) {
  const Explanation& explanation = view_model.explanation();
  const Column& column = view_model.table.column(view_model.outcome.feature(feature));
  Figure figure{.id = fmt::format("dependence-{}", place + 1),
                .title = "Effect of " + column.name(),
                .pick_key = "row",
                .highlight = view_model.chosen_dot()};
  const Axis effect = view_model.effect_axis("Effect on ");
  if (column.is_category()) {
    plot_by_level(figure, column, explanation.rows, effects, effect);
  } else {
    plot_by_number(figure, column, explanation.rows, effects, effect);
  }
  return figure;
}

Listing effects_listing(const ViewModel& view_model, std::vector<std::size_t> features) {
  constexpr std::size_t most_listed = 30;
  Listing listing{
      .title = features.size() > most_listed ? fmt::format("The leading {} features", most_listed) : "Every feature",
      .how_to_read =
          "How far each moves a prediction on average. The intervals show only the luck of which rows were "
          "explained. Click a feature to plot it.",
      .headings = {{"Feature"}, {"Average effect" + view_model.size_unit()}},
      .pick_key = "feature",
      .highlight = view_model.view.feature};
  features.resize(std::min(features.size(), most_listed));
  for (std::size_t i = 0; std::vector<double> & effects : view_model.effects_of(features)) {
    const std::size_t feature = features[i++];
    for (double& effect : effects) effect = view_model.size_scale() * std::abs(effect);
    listing.rows.push_back({view_model.outcome.feature(feature), evaluate::has_classes(view_model.outcome.task)
                                                                     ? evaluate::average(effects).positive_interval()
                                                                     : view_model.explanation().importance[feature]});
  }
  std::ranges::stable_sort(listing.rows, std::greater(),
                           [](const std::vector<Cell>& row) { return std::get<Estimate>(row[1]).value; });
  return listing;
}

Row highest_explained_row(const ViewModel& view_model) {
  std::vector<double> scores;
  for (std::size_t place = 0; place < view_model.explanation().rows.size(); ++place) {
    const std::vector<double> parts = view_model.effects_at(place);
    scores.push_back(std::accumulate(parts.begin(), parts.end(), 0.0));
  }
  return view_model.explanation().rows[static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin())];
}

}  // namespace

Section why_section(const ViewModel& view_model) {
  constexpr std::size_t most_plots = 4;
  const Outcome& outcome = view_model.outcome;
  const std::optional<Row> chosen = view_model.chosen_row();
  const Row row = chosen ? *chosen : highest_explained_row(view_model);
  RowStory story = story_of(view_model, row, "waterfall");
  const std::string& typed = view_model.view.id.empty() ? view_model.view.row : view_model.view.id;
  if (!chosen && !typed.empty()) story.words.insert(0, fmt::format("No row is called {}. ", in_quotes(typed)));

  std::vector<std::size_t> order = view_model.features_by_importance();
  Section section{.title = "Why",
                  .paragraphs = {story.words},
                  .actions = {{.label = "Use this row in What if",
                               .help = "The What if tab then starts from this row.",
                               .changes = {{"start", view_model.row_label(row)}}},
                              {.label = "Export importance…",
                               .help = "Saves the importance of every feature.",
                               .kind = ActionKind::Export,
                               .target = std::string(importance_export)}},
                  .figures = {story.waterfall, beeswarm_figure(view_model, row)},
                  .listings = {effects_listing(view_model, order)}};
  Names names;
  for (const std::size_t feature : order) {
    names.push_back(outcome.feature(feature));
    if (names.size() <= Profiler::most_dials) section.actions[0].changes[handle_key(names.back())] = Value();
  }
  std::ranges::stable_partition(
      order, [&](std::size_t feature) { return outcome.feature(feature) == view_model.view.feature; });
  order.resize(std::min(most_plots, order.size()));
  for (std::size_t place = 0; const std::vector<double>& effects : view_model.effects_of(order)) {
    section.figures.push_back(dependence_figure(view_model, order[place], effects, place));
    ++place;
  }
  view_model.offer_classes(section);
  section.controls.push_back(ViewModel::control(view_model.row_key(), view_model.row_label(row)));
  if (!outcome.id.empty()) section.controls.back().label = outcome.id;
  section.controls.push_back(ViewModel::control("feature", outcome.feature(order.front()), names));
  return section;
}

}  // namespace assay::boosting
