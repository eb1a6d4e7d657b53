#include <algorithm>
#include <array>
#include <set>

#include "core/boosting/findings/errors_by_level.h"
#include "core/boosting/findings/plots.h"
#include "core/boosting/findings/sections.h"
#include "core/boosting/judging/kappa.h"

namespace assay::boosting {
namespace {

/// A half, unless the class is so rare that a half flags next to nothing. Then as many rows as have the class.
double default_threshold(const DecisionCurve& curve) {
  const Confusion at_half = at_threshold(curve, 0.5);
  if (at_half.flagged() >= at_half.positives() / 10) return 0.5;
  std::size_t point = 0;
  while (point + 1 < curve.scores.size() && curve.flagged(point) < at_half.positives()) ++point;
  return curve.scores[point];
}

Figure trade_off_figure(const ViewModel& view_model, double threshold) {
  Series precision{.name = "Precision"};
  Series recall{.name = "Recall", .ink = 1};
  Series flagged{.name = "Flagged", .mark = Mark::DashedLine, .ink = neutral_ink};
  const DecisionCurve& curve = view_model.class_quality().curve;
  trace_curve(curve, [&](double score, const Confusion& here) {
    add_point(precision, score, here.true_positives / here.flagged());
    add_point(recall, score, here.true_positives / here.positives());
    add_point(flagged, score, here.flagged() / here.total());
  });
  for (Series* series : {&precision, &recall, &flagged}) {
    std::ranges::reverse(series->x);
    std::ranges::reverse(series->y);
  }
  const double highest = std::max(curve.scores.front(), threshold);
  return {.id = "trade-off",
          .title = "Choose a threshold",
          .how_to_read =
              "Drag the line. A higher threshold flags fewer rows: more of them are right (precision), but "
              "fewer of the positive rows are found (recall).",
          .plot = XyPlot{.x = {.title = "Flag from this probability of " + in_quotes(view_model.class_name()),
                               .min = 0,
                               .max = highest > 0.5 ? 1 : 1.1 * highest},
                         .y = share_axis("Share of rows"),
                         .series = {precision, recall, flagged},
                         .markers = {{fmt::format("{}", threshold), threshold, "threshold"}}}};
}

Figure flags_figure(const ViewModel& view_model, const Confusion& counts, double threshold) {
  const std::array cells{counts.true_positives, counts.false_negatives, counts.false_positives, counts.true_negatives};
  const bool binary = view_model.outcome.task == evaluate::Task::Binary;
  return {.id = "flags",
          .title = fmt::format("Confusion matrix at {}", threshold),
          .how_to_read = "Top left and bottom right are right. Bottom left are false alarms, and top right are misses.",
          .plot = HeatMap{.row_names = {view_model.class_name(), binary ? view_model.outcome.classes[0] : "any other"},
                          .column_names = {"Flagged", "Not flagged"},
                          .values = {cells.begin(), cells.end()},
                          .value = {"Tested " + view_model.rows_word(), NumberStyle::Count},
                          .row_title = "Actual " + view_model.outcome.target}};
}

std::vector<KeyFigure> decision_figures(const ViewModel& view_model, const Confusion& counts) {
  const std::array cells{counts.true_positives, counts.false_negatives, counts.false_positives, counts.true_negatives};
  return {{"Precision", view_model.rate(counts.true_positives, counts.flagged()), NumberStyle::Percent,
           "The share of the flagged rows that are positive."},
          {"Recall", view_model.rate(counts.true_positives, counts.positives()), NumberStyle::Percent,
           "The share of the positive rows that are flagged."},
          {"False alarms", view_model.rate(counts.false_positives, counts.negatives()), NumberStyle::Percent,
           "The false-positive rate: the share of the negative rows that are flagged."},
          {"Cohen's kappa", cohens_kappa(cells, counts.total() * view_model.evaluation().rows_per_weight),
           NumberStyle::Plain,
           "Agreement between the flags and the truth beyond chance. Guessing gives 0, and perfection 1."}};
}

Listing thresholds_listing(const ViewModel& view_model, double chosen) {
  const auto count = [](std::string title) { return Heading{std::move(title), NumberStyle::Count}; };
  Listing listing{
      .title = "Tested " + view_model.rows_word() + " at each threshold",
      .how_to_read = "The four cells of the confusion matrix, for the chosen threshold and some on either side.",
      .headings =
          {{"Threshold"}, count("Rightly flagged"), count("False alarms"), count("Missed"), count("Rightly passed")},
      .highlight = in_words(chosen)};
  std::set<double> thresholds;
  for (const double factor : {0.2, 0.5, 0.8, 1.0, 1.2, 1.5, 1.8}) thresholds.insert(round_threshold(factor * chosen));
  for (const double threshold : thresholds) {
    const Confusion counts = at_threshold(view_model.class_quality().curve, threshold);
    listing.rows.push_back(
        {threshold, counts.true_positives, counts.false_positives, counts.false_negatives, counts.true_negatives});
  }
  return listing;
}

}  // namespace

Section threshold_section(const ViewModel& view_model) {
  const DecisionCurve& curve = view_model.class_quality().curve;
  const double threshold = round_threshold(view_model.view.threshold.value_or(default_threshold(curve)));
  const Confusion counts = at_threshold(curve, threshold);
  Section section{.title = "Threshold",
                  .key_figures = decision_figures(view_model, counts),
                  .figures = {trade_off_figure(view_model, threshold), flags_figure(view_model, counts, threshold)}};
  view_model.offer_classes(section);
  section.controls.push_back(ViewModel::control("threshold", threshold));
  add_error_rates_by_level(section, view_model, threshold);
  section.listings.push_back(thresholds_listing(view_model, threshold));
  return section;
}

}  // namespace assay::boosting
