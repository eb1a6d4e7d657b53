#include "core/boosting/findings/plots.h"

#include <cmath>
#include <limits>
#include <map>

#include "core/boosting/exports.h"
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
              "Each point is a cut-off. The nearer the curve comes to the top left, the better the model; "
              "the area under it is the AUC.",
          .plot = XyPlot{.x = share_axis("False alarms"),
                         .y = share_axis("Found"),
                         .series = {model, reference_line("Guessing", {0, 1}, {0, 1})}}};
}

Figure importance_figure(const ViewModel& view_model) {
  constexpr std::size_t most_bars = ViewModel::most_plotted_features;
  const Outcome& outcome = view_model.outcome;
  std::vector<std::size_t> features = view_model.features_by_importance();
  features.resize(std::min(features.size(), most_bars));
  std::multimap<double, std::size_t, std::greater<>> sizes;
  BarPlot plot{.value = {"Share of the gain in training", NumberStyle::Percent}, .series = {{.name = "Importance"}}};
  if (outcome.explanation && evaluate::has_classes(outcome.task)) {
    for (std::size_t i = 0; std::vector<double> & effects : view_model.effects_of(features)) {
      for (double& effect : effects) effect = view_model.size_scale() * std::abs(effect);
      sizes.emplace(mean(effects), features[i++]);
    }
  } else {
    for (const std::size_t feature : features) sizes.emplace(view_model.importance(feature), feature);
  }
  if (outcome.explanation) plot.value = {view_model.effect_axis("Average effect on ").title + view_model.size_unit()};
  for (const auto& [size, feature] : sizes) {
    plot.categories.push_back(outcome.feature(feature));
    plot.series[0].values.push_back(size);
  }
  return {.id = "importance",
          .title = outcome.features() > most_bars
                       ? fmt::format("What matters most: {} of {} features", most_bars, outcome.features())
                       : "What matters most",
          .how_to_read = outcome.explanation
                             ? "How far each feature moves a prediction on average, up or down. Features "
                               "that say the same thing share the credit."
                             : "How much of the improvement in training came from each feature.",
          .plot = std::move(plot),
          .pick_key = outcome.explanation ? "feature" : ""};
}

std::vector<Action> export_actions() {
  return {{.label = "Make the list…",
           .help = "Ranks the rows of this table, each with its prediction and three main reasons. For another "
                   "table, press “Score another table”.",
           .kind = ActionKind::Export,
           .target = std::string(list_export)},
          {.label = "Export scores…",
           .help = "Saves this table with a prediction for each row, from a model that had not seen it.",
           .kind = ActionKind::Export,
           .target = std::string(scores_export)}};
}

}  // namespace assay::boosting
