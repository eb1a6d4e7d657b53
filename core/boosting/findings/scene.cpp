#include "core/boosting/findings/scene.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/learn/sampling.h"

namespace assay::boosting {

std::size_t chosen_output(const Outcome& outcome, const View& view) {
  if (outcome.task != evaluate::Task::Multiclass) return 0;
  const auto chosen = std::ranges::find(outcome.classes, view.chosen_class);
  if (chosen != outcome.classes.end()) return static_cast<std::size_t>(chosen - outcome.classes.begin());
  const std::size_t classes = outcome.classes.size();
  std::vector<double> misses(classes);
  for (std::size_t cell = 0; outcome.evaluation && cell < classes * classes; ++cell) {
    if (cell / classes != cell % classes) misses[cell / classes] += outcome.evaluation->confusion[cell];
  }
  return static_cast<std::size_t>(std::ranges::max_element(misses) - misses.begin());
}

void Scene::offer_classes(Section& section) const {
  if (outcome.task == evaluate::Task::Multiclass)
    section.controls.push_back(view_control("class", class_name(), outcome.classes));
}

std::string Scene::score_unit() const {
  if (evaluate::has_classes(outcome.task)) return "log-odds of " + in_quotes(class_name());
  if (outcome.task == evaluate::Task::Ranking) return "ranking score";
  constexpr std::size_t longest_on_an_axis = 14;
  return outcome.target.size() > longest_on_an_axis ? "the prediction" : "predicted " + outcome.target;
}

std::vector<std::size_t> Scene::features_by_importance() const {
  std::vector<std::size_t> order(outcome.features());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t feature) { return importance(feature); });
  return order;
}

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
    visit(shown_score = curve.scores[i], shown = here);
  }
}

CloudPlot prediction_cloud(const Scene& scene, double (*y)(double, double)) {
  constexpr std::size_t most_dots = 5000;
  const Evaluation& evaluation = scene.evaluation();
  CloudPlot plot{.x = {"Predicted " + scene.outcome.target}, .rows = learn::spread_sample(evaluation.rows, most_dots)};
  for (const Row row : plot.rows) {
    const auto place =
        static_cast<std::size_t>(std::ranges::lower_bound(evaluation.rows, row) - evaluation.rows.begin());
    plot.xs.push_back(evaluation.predictions.predicted[place]);
    plot.ys.push_back(y(evaluation.predictions.actual[place], plot.xs.back()));
  }
  return plot;
}

}  // namespace assay::boosting
