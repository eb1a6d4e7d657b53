#include <algorithm>

#include "core/boosting/findings/plots.h"
#include "core/boosting/findings/sections.h"

namespace assay::boosting {
namespace {

double base_rate(const DecisionCurve& curve) { return curve.positives.back() / curve.total(); }

Axis inspected_axis() { return {.title = "Top % of rows, likeliest first", .min = 0, .max = 100}; }

Marker top_marker(double share) { return {fmt::format("Top {:g}%", 100 * share), 100 * share, "top"}; }

Figure gains_figure(const ViewModel& view_model, double share) {
  const DecisionCurve& curve = view_model.class_quality().curve;
  Series model{.name = "Model", .x = {0}, .y = {0}};
  trace_curve(curve, [&](double /*threshold*/, const Confusion& here) {
    add_point(model, 100 * here.flagged() / here.total(), here.true_positives / here.positives());
  });
  Series perfect = reference_line("Perfect", {0, 100 * base_rate(curve), 100}, {0, 1, 1});
  perfect.ink = 2;
  return {.id = "gains",
          .title = "Gains",
          .how_to_read =
              "How many of the positive rows are among the likeliest. Drag the line to the share of rows that you can "
              "act on.",
          .plot = XyPlot{.x = inspected_axis(),
                         .y = share_axis("Positive rows found"),
                         .series = {model, perfect, reference_line("Guessing", {0, 100}, {0, 1})},
                         .markers = {top_marker(share)}}};
}

Figure lift_figure(const ViewModel& view_model, double share) {
  const DecisionCurve& curve = view_model.class_quality().curve;
  const double base = base_rate(curve);
  Series model{.name = "Model"};
  for (int percent = 1; percent <= 100; ++percent) {
    const Confusion here = at_top_share(curve, percent / 100.0);
    const Estimate precision = view_model.rate(here.true_positives, here.flagged());
    add_point(model, percent, Estimate{precision.value / base, precision.low / base, precision.high / base});
  }
  return {
      .id = "lift",
      .title = "Lift",
      .how_to_read =
          "How many times commoner the class is among the top rows than among all rows. The band is a 95% interval.",
      .plot = XyPlot{.x = inspected_axis(),
                     .y = {.title = "Times the overall rate", .min = 0},
                     .series = {model, reference_line("Guessing", {0, 100}, {1, 1})},
                     .markers = {top_marker(share)}}};
}

Figure precision_recall_figure(const ViewModel& view_model) {
  const ClassQuality& quality = view_model.class_quality();
  Series model{.name = "Model"};
  trace_curve(quality.curve, [&](double /*threshold*/, const Confusion& here) {
    add_point(model, here.true_positives / here.positives(), here.true_positives / here.flagged());
  });
  const double base = base_rate(quality.curve);
  return {.id = "precision-recall",
          .title = "Precision against recall",
          .how_to_read =
              fmt::format("The more of the positive rows you want to find, the more false alarms come with them. "
                          "The average precision is {}.",
                          in_words(view_model.evaluation().average_precision(view_model.output), NumberStyle::Percent)),
          .plot = XyPlot{.x = share_axis("Recall: positive rows found"),
                         .y = share_axis("Precision: flags that are right"),
                         .series = {model, reference_line("Guessing", {0, 1}, {base, base})}}};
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
          .title = "Calibration",
          .how_to_read =
              "Each dot is a band of rows with like probabilities. If its whisker crosses the line, those "
              "probabilities can be taken at face value.",
          .plot = XyPlot{
              .x = {.title = "Predicted probability", .style = NumberStyle::Percent, .min = 0},
              .y = {.title = "Actually " + in_quotes(view_model.class_name()), .style = NumberStyle::Percent, .min = 0},
              .series = {model, reference_line("As predicted", {0, highest}, {0, highest})}}};
}

Listing top_listing(const ViewModel& view_model) {
  const DecisionCurve& curve = view_model.class_quality().curve;
  Listing listing{.title = "The top of the list",
                  .how_to_read =
                      "Precision is the share of those rows that are positive, and recall the share of all "
                      "positive rows that they hold.",
                  .headings = {{"Top", NumberStyle::Percent},
                               {"Tested " + view_model.rows_word(), NumberStyle::Count},
                               {"Precision", NumberStyle::Percent},
                               {"Recall", NumberStyle::Percent},
                               {"Lift"}}};
  for (const double share : {0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5}) {
    const Confusion top = at_top_share(curve, share);
    listing.rows.push_back({share, top.flagged(), view_model.rate(top.true_positives, top.flagged()),
                            view_model.rate(top.true_positives, top.positives()),
                            top.true_positives / top.flagged() / base_rate(curve)});
  }
  return listing;
}

std::string top_in_words(const ViewModel& view_model, double share) {
  const DecisionCurve& curve = view_model.class_quality().curve;
  if (!(base_rate(curve) > 0)) return fmt::format("No tested row is {}.", in_quotes(view_model.class_name()));
  const Confusion top = at_top_share(curve, share);
  return fmt::format("Of the likeliest {:g}% of rows, {} are {}, against {} of all rows. That finds {} of them.",
                     100 * share, in_words(view_model.rate(top.true_positives, top.flagged()), NumberStyle::Percent),
                     in_quotes(view_model.class_name()), in_words(base_rate(curve), NumberStyle::Percent),
                     in_words(top.true_positives / top.positives(), NumberStyle::Percent));
}

}  // namespace

Section targeting_section(const ViewModel& view_model) {
  const double share = round_top_share(view_model.view.top_percent / 100);
  Section section{.title = "Targeting",
                  .paragraphs = {top_in_words(view_model, share)},
                  .figures = {gains_figure(view_model, share), lift_figure(view_model, share),
                              precision_recall_figure(view_model), calibration_figure(view_model)},
                  .listings = {top_listing(view_model)}};
  if (view_model.outcome.task == evaluate::Task::Multiclass) section.figures.push_back(roc_figure(view_model));
  view_model.offer_classes(section);
  section.controls.push_back(ViewModel::control("top", std::round(share * 10'000) / 100));
  return section;
}

}  // namespace assay::boosting
