#include "core/analysis/series.h"
#include "core/survival/findings/sections.h"

namespace assay::survival {
namespace {

Figure calibration_figure(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Series points{.name = "Groups of tested rows", .mark = Mark::Points};
  for (const CalibrationPoint& point :
       calibration(outcome.tested, outcome.stages, view_model.horizon, outcome.design_effect)) {
    add_point(points, point.predicted, point.observed);
  }
  const Series diagonal{.name = "As predicted", .mark = Mark::DashedLine, .ink = neutral_ink, .x = {0, 1}, .y = {0, 1}};
  return {.id = "calibration",
          .title = "Still there after " + view_model.span(view_model.horizon),
          .how_to_read =
              "Rows are grouped by their predicted chance. Where the bars reach the dashed line, the chances can "
              "be taken at face value.",
          .plot = XyPlot{
              .x = staying_axis("Predicted"), .y = staying_axis("Observed"), .series = {std::move(points), diagonal}}};
}

Figure brier_figure(const ViewModel& view_model, const Accuracy& accuracy) {
  return {.id = "brier",
          .title = "Error over time",
          .how_to_read =
              "The squared error of the chances (Brier score). The further the model lies below one curve for "
              "all, the more it knows about each row.",
          .plot = XyPlot{.x = view_model.time_axis(),
                         .y = {.title = "Brier score", .min = 0},
                         .series = {{.name = "Model", .x = accuracy.times, .y = accuracy.model_briers},
                                    {.name = "One curve for all",
                                     .mark = Mark::DashedLine,
                                     .ink = neutral_ink,
                                     .x = accuracy.times,
                                     .y = accuracy.common_briers}}}};
}

}  // namespace

Section accuracy_section(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  const Accuracy& accuracy = *outcome.accuracy;
  return {.title = "Accuracy",
          .controls = {view_model.horizon_control()},
          .paragraphs = {fmt::format("The model was tested on {}.",
                                     study::tested_rows_in_words(outcome.study, outcome.tested.spells.size()))},
          .key_figures = {{"Pairs ranked right", accuracy.concordance, NumberStyle::Percent,
                           "Concordance: how often the model names which of two rows goes first. A coin gives 50%."},
                          {"Brier score", accuracy.brier, NumberStyle::Plain,
                           "The mean squared error of the chances of staying. Lower is better."},
                          {"Error saved", accuracy.brier_gain, NumberStyle::Percent,
                           "How much lower the Brier score is than with one curve for all rows."}},
          .figures = {calibration_figure(view_model), brier_figure(view_model, accuracy)}};
}

}  // namespace assay::survival
