#include <algorithm>
#include <cmath>

#include "core/boosting/findings/errors_by_level.h"
#include "core/boosting/findings/plots.h"
#include "core/boosting/findings/row_figures.h"
#include "core/boosting/findings/sections.h"
#include "core/boosting/judging/weak_spots.h"

namespace assay::boosting {
namespace {

Figure residual_cloud(const ViewModel& view_model) {
  CloudPlot plot = prediction_cloud(view_model, [](double actual, double predicted) { return actual - predicted; });
  plot.y = {"Actual minus predicted"};
  const auto [least, most] = std::ranges::minmax(plot.xs);
  plot.lines = {reference_line("Exactly right", {least, most}, {0, 0})};
  return {.id = "residuals",
          .title = "Misses against predictions",
          .how_to_read =
              "An even band round the line is healthy. A funnel means that some predictions are less sure than "
              "others, and a curve that something is being missed.",
          .plot = std::move(plot),
          .pick_key = "row",
          .highlight = view_model.chosen_dot(),
          .leads_to_rows = true};
}

Figure residual_histogram(const ViewModel& view_model) {
  const Residuals& residuals = view_model.evaluation().residuals;
  return {
      .id = "residual-sizes",
      .title = "How large the misses are",
      .how_to_read =
          fmt::format("To the right of zero, the model predicted too little. Nine in ten lie between {} and {}, and "
                      "the outermost bars hold all beyond them.",
                      in_words(residuals.low, NumberStyle::Signed), in_words(residuals.high, NumberStyle::Signed)),
      .plot =
          XyPlot{.x = {"Actual minus predicted " + view_model.outcome.target},
                 .y = {.title = "Share of tested rows", .style = NumberStyle::Percent, .min = 0},
                 .series = {{.name = "Rows", .mark = Mark::Columns, .x = residuals.centres, .y = residuals.shares}}},
      .leads_to_rows = true};
}

Figure calibration_figure(const ViewModel& view_model) {
  const ClassQuality& quality = view_model.class_quality();
  Series model{.name = "Model", .mark = Mark::Points};
  double highest = 0;
  for (std::size_t band = 0; band < quality.mean_predicted.size(); ++band) {
    add_point(model, quality.mean_predicted[band], quality.observed[band]);
    highest = std::max({highest, quality.mean_predicted[band], quality.observed[band].high});
  }
  return {.id = "calibration",
          .title = "Do the chances come true?",
          .how_to_read =
              "Calibration: each dot is a band of rows with like chances. They do if its whisker crosses the line.",
          .plot = XyPlot{
              .x = {.title = "Predicted probability", .style = NumberStyle::Percent, .min = 0},
              .y = {.title = "Actually " + in_quotes(view_model.class_name()), .style = NumberStyle::Percent, .min = 0},
              .series = {model, reference_line("As predicted", {0, highest}, {0, highest})}}};
}

std::string spot_in_words(const ViewModel& view_model, const WeakSpot& spot) {
  // Every size takes the precision of the segment's own.
  const auto size = [&](double miss) {
    const double scale = view_model.size_scale();
    const double shift = miss - spot.miss.value;
    const Estimate scaled{scale * miss, scale * (spot.miss.low + shift), scale * (spot.miss.high + shift)};
    return value_in_words(scaled) + (evaluate::has_classes(view_model.outcome.task) ? " points" : "");
  };
  if (spot.weakness == Weakness::Leans) {
    return fmt::format("predicts too {} by {}", spot.miss.value > 0 ? "low" : "high", size(std::abs(spot.miss.value)));
  }
  return fmt::format("misses by {} on average, against {} elsewhere", size(spot.miss.value), size(spot.elsewhere));
}

void add_spots(Section& section, const ViewModel& view_model) {
  const auto& spots = view_model.outcome.weak_spots;
  if (!spots || spots->empty()) {
    section.paragraphs.emplace_back(spots ? "No segment of the rows has larger misses than chance would explain."
                                          : "Run again to search for the segments where the model is worst.");
    return;
  }
  const double scale = view_model.size_scale();
  const bool any_leans = contains(*spots, Weakness::Leans, &WeakSpot::weakness);
  BarPlot plot{.value = {(any_leans ? "Average miss, or lean" : "Average miss") + view_model.size_unit()},
               .series = {{.name = "In the segment"}}};
  Listing listing{.title = "Where the model is worst",
                  .how_to_read = "Found in one half of the tested rows, and confirmed and measured in the other.",
                  .headings = {{"Segment"}, {"Rows", NumberStyle::Count}, {"There the model"}},
                  .size_column = 1};
  for (const WeakSpot& spot : *spots) {
    const bool leans = spot.weakness == Weakness::Leans;
    const Estimate miss{scale * spot.miss.value, scale * spot.miss.low, scale * spot.miss.high};
    plot.categories.push_back((!leans ? "" : miss.value > 0 ? "Too low: " : "Too high: ") + spot.rule.words);
    add_bar(plot.series[0], miss.value < 0 ? Estimate{-miss.value, -miss.high, -miss.low} : miss);
    if (!leans && plot.markers.empty()) plot.markers = {{"Outside the worst segment", scale * spot.elsewhere}};
    listing.rows.push_back(
        {spot.rule.words, std::round(spot.share * view_model.outcome.fitted_rows), spot_in_words(view_model, spot)});
  }
  section.paragraphs.push_back(
      fmt::format("Where {}, the model {}.", spots->front().rule.words, spot_in_words(view_model, spots->front())));
  section.figures.push_back(
      {.id = "weak-spots",
       .title = "Segments where the model is worst",
       .how_to_read = evaluate::has_classes(view_model.outcome.task)
                          ? "A miss is the chance that did not go to what happened: 50 points is a toss-up. More "
                            "telling columns would help most here."
                          : "Trust predictions less here. More telling columns would help most here.",
       .plot = std::move(plot),
       .width = FigureWidth::Full,
       .leads_to_rows = true});
  section.listings.push_back(std::move(listing));
}

}  // namespace

Section weak_spots_section(const ViewModel& view_model) {
  Section section{.title = "Weak spots"};
  view_model.offer_classes(section);
  add_spots(section, view_model);
  if (evaluate::has_classes(view_model.outcome.task)) {
    section.figures.push_back(calibration_figure(view_model));
    add_error_rates_by_level(section, view_model, decision_of(view_model.outcome, view_model.view).lowest);
  } else {
    append(section.figures, {residual_cloud(view_model), residual_histogram(view_model)});
    add_misses_by_level(section, view_model);
  }
  return section;
}

Section worst_rows_part(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  if (outcome.worst_rows.empty()) return {};
  const evaluate::Predictions& predictions = view_model.evaluation().predictions;
  const bool classes = evaluate::has_classes(outcome.task);
  const Row chosen = view_model.chosen_row().value_or(outcome.worst_rows.front());
  Listing listing{
      .title = "The worst misses",
      .how_to_read = "Click a row to see why the model went wrong. Such rows are often mistakes in the data.",
      .headings = {{outcome.id.empty() ? "Row" : outcome.id},
                   {"Actual"},
                   {classes ? "Chance given to that" : "Predicted", view_model.prediction_style()}},
      .pick_key = view_model.row_key(),
      .highlight = view_model.row_label(chosen),
      .shows_individuals = true};
  for (const Row row : outcome.worst_rows) {
    const std::size_t place = *place_among(view_model.evaluation().rows, row);
    const double actual = predictions.actual[place];
    listing.rows.push_back({view_model.row_label(row),
                            classes ? Cell(outcome.classes[static_cast<std::size_t>(actual)]) : actual,
                            classes ? 1 - miss_size(predictions, place) : predictions.predicted[place]});
  }
  RowStory story = story_of(view_model, chosen, "miss-waterfall");
  story.waterfall.how_to_read = story.words;
  story.waterfall.width = FigureWidth::Full;
  return {.figures = {std::move(story.waterfall)}, .listings = {std::move(listing)}};
}

}  // namespace assay::boosting
