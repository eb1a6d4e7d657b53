#pragma once

#include "core/base/stored_schema.h"
#include "core/evaluate/metrics.h"
#include "core/evaluate/target.h"

/// The quoted names are the file format. docs/projects.md says how to change it.
namespace assay::evaluate {

constexpr auto stored_schema(stored::Type<Task>) {
  return stored::enumeration<Task>("evaluate.task", {
                                                        {"regression", Task::Regression},
                                                        {"binary", Task::Binary},
                                                        {"multiclass", Task::Multiclass},
                                                        {"ranking", Task::Ranking},
                                                    });
}

constexpr auto stored_schema(stored::Type<Metric>) {
  return stored::enumeration<Metric>("evaluate.metric", {
                                                            {"auc", Metric::Auc},
                                                            {"log_loss", Metric::LogLoss},
                                                            {"accuracy", Metric::Accuracy},
                                                            {"brier", Metric::Brier},
                                                            {"balanced_accuracy", Metric::BalancedAccuracy},
                                                            {"rmse", Metric::Rmse},
                                                            {"mae", Metric::Mae},
                                                            {"r_squared", Metric::RSquared},
                                                            {"ndcg", Metric::Ndcg},
                                                            {"pinball", Metric::Pinball},
                                                            {"poisson_deviance", Metric::Deviance},
                                                            {"tweedie_deviance", Metric::TweedieDeviance},
                                                        });
}

constexpr auto stored_schema(stored::Type<Measurement>) {
  return stored::Record{
      "evaluate.measurement",
      stored::Member{"metric", &Measurement::metric},
      stored::Member{"estimate", &Measurement::estimate},
  };
}

constexpr auto stored_schema(stored::Type<Predictions>) {
  return stored::Record{
      "evaluate.predictions",
      stored::Member{"task", &Predictions::task},
      stored::Member{"actual", &Predictions::actual},
      stored::Member{"predicted", &Predictions::predicted},
      stored::Member{"weights", &Predictions::weights},
      stored::Member{"groups", &Predictions::groups},
      stored::Member{"ranking_depth", &Predictions::ranking_depth},
  };
}

}  // namespace assay::evaluate
