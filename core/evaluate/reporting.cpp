#include "core/evaluate/reporting.h"

#include "core/analysis/summary.h"
#include "core/base/lists.h"

namespace assay::evaluate {
namespace {

const std::vector<MetricDescription>& descriptions() {
  static const std::vector<MetricDescription> all = {
      {Metric::Auc, "auc", "AUC",
       "How often a positive row scores above a negative one. Guessing gives 0.5, and perfection 1.",
       NumberStyle::Plain, true},
      {Metric::LogLoss, "log_loss", "Log loss", "How far the probabilities are from what happened. Lower is better."},
      {Metric::Accuracy, "accuracy", "Accuracy", "The share of rows whose likeliest class was the right one.",
       NumberStyle::Percent, true},
      {Metric::Brier, "brier", "Brier score", "The mean squared error of the probabilities. Lower is better."},
      {Metric::BalancedAccuracy, "balanced_accuracy", "Balanced accuracy",
       "Accuracy with every class counting equally, however rare.", NumberStyle::Percent, true},
      {Metric::Rmse, "rmse", "RMSE", "Root mean squared error, in the target's units. Large misses count extra."},
      {Metric::Mae, "mae", "MAE", "Mean absolute error: the average miss, in the target's units."},
      {Metric::RSquared, "r_squared", "R²",
       "The share of the target's variation that is predicted. Its mean alone gives 0.", NumberStyle::Plain, true},
      {Metric::Ndcg, "ndcg", "NDCG", "How near the top of each list is to the best possible order, which gives 1.",
       NumberStyle::Plain, true},
      {Metric::Pinball, "pinball", "Quantile loss",
       "The average miss, with misses on the wrong side of the quantile counting more."},
      {Metric::Deviance, "deviance", "Poisson deviance",
       "How far the predicted counts are from the actual ones. Lower is better."},
      {Metric::TweedieDeviance, "tweedie_deviance", "Tweedie deviance",
       "How far the predicted amounts are from the actual ones, a miss counting less the larger the amount. Lower is "
       "better."},
  };
  return all;
}

}  // namespace

const MetricDescription& describe(Metric metric) {
  return item_with(descriptions(), metric, &MetricDescription::metric);
}

Json metrics_json(const Metrics& metrics) {
  Json json = Json::object();
  for (const auto& [metric, estimate] : metrics) put_estimate(json, describe(metric).key, estimate);
  return json;
}

std::vector<KeyFigure> key_figures(const Metrics& metrics, std::size_t most) {
  std::vector<KeyFigure> figures;
  for (const auto& [metric, estimate] : metrics) {
    const MetricDescription& description = describe(metric);
    if (figures.size() < most) figures.push_back({description.label, estimate, description.style, description.help});
  }
  return figures;
}

Listing metrics_listing(const Metrics& metrics, const Metrics& baseline) {
  Listing listing{.title = "Quality on unseen rows",
                  .how_to_read = "Measured on rows that the model had not seen. Brackets hold 95% intervals.",
                  .headings = {{"Measure"}, {"Model"}, {"Guessing"}, {"Meaning"}}};
  for (const auto& [metric, estimate] : metrics) {
    const MetricDescription& description = describe(metric);
    listing.rows.push_back({description.label, in_words(estimate, description.style),
                            in_words(estimate_of(baseline, metric).value, description.style), description.help});
  }
  return listing;
}

}  // namespace assay::evaluate
