#include "core/boosting/findings/row_figures.h"

#include <algorithm>
#include <numeric>

#include "core/boosting/deciding/reasons.h"
#include "core/boosting/models/explanation.h"
#include "core/evaluate/bands.h"

namespace assay::boosting {
namespace {

constexpr std::size_t most_named_features = 8;

/// Each row's place among the sample's values, from 0 to 1. Blank for a blank or a category.
std::vector<double> shades_of(const Column& column, const Rows& rows) {
  std::vector<double> shades(rows.size(), blank);
  if (column.is_category()) return shades;
  std::vector<double> sorted;
  for (const Row row : rows) {
    if (!column.is_blank_at(row)) sorted.push_back(column.numbers()[row]);
  }
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  for (std::size_t i = 0; i < rows.size() && sorted.size() > 1; ++i) {
    if (column.is_blank_at(rows[i])) continue;
    const auto below = std::ranges::lower_bound(sorted, column.numbers()[rows[i]]) - sorted.begin();
    shades[i] = static_cast<double>(below) / static_cast<double>(sorted.size() - 1);
  }
  return shades;
}

/// Scatters each line's dots up and down, the more widely the more of them share a stretch of the axis.
void spread_swarms(CloudPlot& plot, std::size_t line_dots) {
  constexpr std::size_t stretches = 60;
  const auto [least, most] = std::ranges::minmax(plot.xs);
  std::vector<std::size_t> stretch_of;
  for (const double x : plot.xs) {
    const double place = (x - least) / (most - least);
    stretch_of.push_back(std::isfinite(place) ? static_cast<std::size_t>(place * (stretches - 1)) : 0);
  }
  Random random(default_seed);
  for (std::size_t line = 0; line < plot.y_names.size(); ++line) {
    const auto own = std::span(stretch_of).subspan(line * line_dots, line_dots);
    std::vector<double> crowds(stretches);
    for (const std::size_t stretch : own) ++crowds[stretch];
    const double largest = std::ranges::max(crowds);
    for (const std::size_t stretch : own) {
      plot.ys.push_back(static_cast<double>(line) + random.uniform(-0.38, 0.38) * std::sqrt(crowds[stretch] / largest));
    }
  }
}

/// `parts` are by the columns of `encoding`, and lead from `start` to `end`.
BarPlot waterfall_of(const ViewModel& view_model, Row row, const learn::Encoding& encoding,
                     const std::vector<double>& parts, double start, double end) {
  Rows order = all_rows(parts.size());
  std::ranges::stable_sort(order, std::greater(), [&](Row feature) { return std::abs(parts[feature]); });
  const std::size_t named = parts.size() <= most_named_features ? parts.size() : most_named_features - 1;
  const NumberStyle style = view_model.prediction_style();
  BarPlot plot{
      .value = {fmt::format("From a typical {} to this row's {}", in_words(start, style), in_words(end, style)), style},
      .series = {{.name = "Effect"}},
      .layout = BarLayout::Waterfall,
      .start = start,
      .markers = {{"Typical", start}, {"This row", end}}};
  std::vector<double>& values = plot.series[0].values;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::string& name = encoding.columns[order[i]].name;
    if (i < named) {
      plot.categories.push_back(
          fmt::format("{} is {}", name, evaluate::cell_in_words(view_model.table.column(name), row)));
    }
    if (i == named) plot.categories.push_back(counted(parts.size() - named, "other feature"));
    values.resize(plot.categories.size());
    values.back() += parts[order[i]];
  }
  return plot;
}

}  // namespace

Figure beeswarm_figure(const ViewModel& view_model, Row chosen) {
  const Explanation& explanation = view_model.explanation();
  CloudPlot plot{.x = view_model.effect_axis("Effect on "), .shade_ends = {"low", "high"}, .colour_title = "Value"};
  std::vector<std::size_t> features = view_model.features_by_importance();
  features.resize(std::min(features.size(), most_named_features));
  for (const std::vector<double>& effects : view_model.effects_of(features)) {
    plot.y_names.push_back(view_model.outcome.feature(features[plot.y_names.size()]));
    append(plot.xs, effects);
    const Column& column = view_model.table.column(plot.y_names.back());
    append(plot.shades, shades_of(column, explanation.rows));
    for (const Row row : explanation.rows) {
      plot.shade_values.push_back(column.type() == ColumnType::Number ? column.numbers()[row] : blank);
    }
    append(plot.rows, explanation.rows);
  }
  if (std::ranges::all_of(plot.shades, is_blank)) {
    plot.shades.clear();
    plot.shade_values.clear();
  }
  spread_swarms(plot, explanation.rows.size());
  return {.id = "beeswarm",
          .title = "Each feature's effect, row by row",
          .how_to_read =
              "Every row has a dot on each line. Colour shows a number's size; text and blanks are grey. Click a "
              "dot to explain its row.",
          .plot = std::move(plot),
          .pick_key = "row",
          .highlight = std::to_string(chosen + 1)};
}

RowStory story_of(const ViewModel& view_model, Row row, std::string figure_id) {
  const Outcome& outcome = view_model.outcome;
  const bool classes = evaluate::has_classes(outcome.task);
  const auto place = outcome.evaluation ? place_among(outcome.evaluation->rows, row) : std::nullopt;
  const TestModels& test = outcome.test_models;
  const bool is_unseen = place && !test.models.empty();
  const learn::Model& model = is_unseen ? test.models[test.of_row[*place]] : outcome.model;

  const learn::Contributions found = explain_rows(model, view_model.table, Rows{row});
  std::vector<double> parts(found.of(0, view_model.output).begin(), found.of(0, view_model.output).end());
  const double baseline = found.baselines[view_model.output];
  if (classes) to_probability_parts(parts, baseline);
  const double start = classes ? sigmoid(baseline) : baseline;
  const double end = std::accumulate(parts.begin(), parts.end(), start);

  const auto prediction = [&](double value) {
    const std::string number = in_words(value, view_model.prediction_style());
    return classes ? fmt::format("a {} chance of {}", number, in_quotes(view_model.class_name()))
                   : "a prediction of " + number;
  };
  std::string words = fmt::format("{} gets {} from {}", view_model.row_name(row), prediction(end),
                                  is_unseen ? "a model that had not seen it" : "the final model");
  if (place && !is_unseen) {
    words += fmt::format(
        " ({} from one that had not seen it)",
        in_words(outcome.evaluation->predictions.of(*place)[view_model.output], view_model.prediction_style()));
  }
  words += fmt::format(", and its actual {} is {}.", in_quotes(outcome.target),
                       evaluate::cell_in_words(view_model.table.column(outcome.target), row));
  return {words,
          {.id = std::move(figure_id),
           .title = "Reasons for " + (outcome.id.empty() ? "row " : std::string()) + view_model.row_label(row),
           .how_to_read = "From the baseline of all rows at the top, each value pushes it up or down, to this row's.",
           .plot = waterfall_of(view_model, row, model.encoding, parts, start, end),
           .shows_individuals = true}};
}

}  // namespace assay::boosting
