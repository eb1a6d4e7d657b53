#include <algorithm>
#include <charconv>
#include <numeric>

#include "core/boosting/findings/levels.h"
#include "core/boosting/findings/sections.h"
#include "core/boosting/models/explanation.h"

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

Figure beeswarm_figure(const ViewModel& view_model, Row chosen) {
  const Explanation& explanation = view_model.explanation();
  CloudPlot plot{.x = {"Effect on " + view_model.score_unit()}, .shade_ends = {"low", "high"}, .colour_title = "Value"};
  for (const std::size_t feature : view_model.features_by_importance()) {
    if (plot.y_names.size() == most_named_features) break;
    plot.y_names.push_back(view_model.outcome.feature(feature));
    for (std::size_t i = 0; i < explanation.rows.size(); ++i) {
      plot.xs.push_back(explanation.at(i, view_model.output, feature));
    }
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

std::vector<double> sampled_parts(const ViewModel& view_model, std::size_t place) {
  std::vector<double> parts(view_model.outcome.features());
  for (std::size_t feature = 0; feature < parts.size(); ++feature) {
    parts[feature] = view_model.explanation().at(place, view_model.output, feature);
  }
  return parts;
}

/// The row asked for, or else the sample's highest-scoring one.
Row chosen_row(const ViewModel& view_model) {
  std::string text = view_model.view.row;
  std::erase_if(text, [](char letter) { return letter == ',' || letter == ' '; });
  std::size_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  if (number >= 1 && number <= view_model.table.rows()) return static_cast<Row>(number - 1);
  std::vector<double> scores;
  for (std::size_t place = 0; place < view_model.explanation().rows.size(); ++place) {
    const std::vector<double> parts = sampled_parts(view_model, place);
    scores.push_back(std::accumulate(parts.begin(), parts.end(), 0.0));
  }
  return view_model.explanation().rows[static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin())];
}

std::vector<double> parts_of(const ViewModel& view_model, Row row) {
  if (const auto place = place_among(view_model.explanation().rows, row)) return sampled_parts(view_model, *place);
  const learn::Contributions own = explain_rows(view_model.outcome.model, view_model.table, Rows{row});
  const std::span<const double> parts = own.of(0, view_model.output);
  return {parts.begin(), parts.end()};
}

Figure waterfall_figure(const ViewModel& view_model, Row row, const std::vector<double>& parts) {
  std::vector<std::size_t> order(parts.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t feature) { return std::abs(parts[feature]); });
  const std::size_t named = parts.size() <= most_named_features ? parts.size() : most_named_features - 1;
  BarPlot plot{.value = {"Running total: " + view_model.score_unit()},
               .series = {{.name = "Effect"}},
               .layout = BarLayout::Waterfall,
               .start = view_model.explanation().baselines[view_model.output]};
  std::vector<double>& values = plot.series[0].values;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::string& name = view_model.outcome.feature(order[i]);
    if (i < named) {
      plot.categories.push_back(fmt::format("{} = {}", name, cell_in_words(view_model.table.column(name), row)));
    }
    if (i == named) plot.categories.push_back(counted(parts.size() - named, "other feature"));
    values.resize(plot.categories.size());
    values.back() += parts[order[i]];
  }
  return {.id = "waterfall",
          .title = fmt::format("Why row {} gets its prediction", in_words(row + 1.0, NumberStyle::Count)),
          .how_to_read =
              "From a typical row's score at the top, each value pushes the prediction up or down, and the last "
              "bar ends at this row's.",
          .plot = std::move(plot)};
}

std::string row_in_words(const ViewModel& view_model, Row row, const std::vector<double>& parts) {
  const Outcome& outcome = view_model.outcome;
  const bool classes = evaluate::has_classes(outcome.task);
  const auto prediction = [&](double value) {
    return in_words(value, classes ? NumberStyle::Percent : NumberStyle::Plain);
  };
  const auto linked = [&](double score) { return prediction(classes ? sigmoid(score) : score); };
  const double baseline = view_model.explanation().baselines[view_model.output];
  const std::string own = linked(std::accumulate(parts.begin(), parts.end(), baseline));
  std::string text = fmt::format(
      "The final model gives row {} {}, against {} for a typical row. Its actual {} is {}.",
      in_words(row + 1.0, NumberStyle::Count),
      classes ? fmt::format("a probability of {} for {}", own, in_quotes(view_model.class_name()))
              : "a prediction of " + own,
      linked(baseline), in_quotes(outcome.target), cell_in_words(view_model.table.column(outcome.target), row));
  if (!outcome.evaluation) return text;
  if (const auto place = place_among(outcome.evaluation->rows, row)) {
    text += fmt::format(" A model that had not seen it gave {}.",
                        prediction(outcome.evaluation->predictions.of(*place)[view_model.output]));
  }
  return text;
}

}  // namespace

Section rows_section(const ViewModel& view_model) {
  const Row row = chosen_row(view_model);
  const std::vector<double> parts = parts_of(view_model, row);
  Section section{.title = "Rows",
                  .paragraphs = {row_in_words(view_model, row, parts)},
                  .figures = {beeswarm_figure(view_model, row), waterfall_figure(view_model, row, parts)}};
  view_model.offer_classes(section);
  section.controls.push_back(ViewModel::control("row", std::to_string(row + 1)));
  return section;
}

}  // namespace assay::boosting
