#include "core/boosting/findings/plots.h"

#include <limits>

#include "core/learn/sampling.h"

namespace assay::boosting {

Series reference_line(std::string name, std::vector<double> x, std::vector<double> y) {
  return {.name = std::move(name), .mark = Mark::DashedLine, .ink = neutral_ink, .x = std::move(x), .y = std::move(y)};
}

Axis share_axis(std::string title) {
  return {.title = std::move(title), .style = NumberStyle::Percent, .min = 0, .max = 1};
}

void trace_curve(const DecisionCurve& curve, const std::function<void(double, const Confusion&)>& visit) {
  constexpr double step = 1.0 / 300;
  Confusion shown;
  double shown_score = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < curve.scores.size(); ++i) {
    const Confusion here = at_threshold(curve, curve.scores[i]);
    const bool moved = here.true_positives - shown.true_positives > step * here.positives() ||
                       here.false_positives - shown.false_positives > step * here.negatives() ||
                       shown_score - curve.scores[i] > step;
    if (!moved && i + 1 < curve.scores.size()) continue;
    shown_score = curve.scores[i];
    shown = here;
    visit(shown_score, shown);
  }
}

CloudPlot prediction_cloud(const ViewModel& view_model, double (*y)(double, double)) {
  constexpr std::size_t most_dots = 5000;
  const Evaluation& evaluation = view_model.evaluation();
  CloudPlot plot{.x = {"Predicted " + view_model.outcome.target},
                 .rows = learn::spread_sample(evaluation.rows, most_dots)};
  for (const Row row : plot.rows) {
    const std::size_t place = *place_among(evaluation.rows, row);
    plot.xs.push_back(evaluation.predictions.predicted[place]);
    plot.ys.push_back(y(evaluation.predictions.actual[place], plot.xs.back()));
  }
  return plot;
}

Figure roc_figure(const ViewModel& view_model) {
  Series model{.name = "Model", .x = {0}, .y = {0}};
  trace_curve(view_model.class_quality().curve, [&](double /*threshold*/, const Confusion& flagged) {
    add_point(model, flagged.false_positives / flagged.negatives(), flagged.true_positives / flagged.positives());
  });
  return {.id = "roc",
          .title = "ROC curve for " + in_quotes(view_model.class_name()),
          .how_to_read =
              "Each point is a threshold. The nearer the curve comes to the top left, the better the model; "
              "the area under it is the AUC.",
          .plot = XyPlot{.x = share_axis("Negative rows wrongly flagged"),
                         .y = share_axis("Positive rows found"),
                         .series = {model, reference_line("Guessing", {0, 1}, {0, 1})}}};
}

}  // namespace assay::boosting
