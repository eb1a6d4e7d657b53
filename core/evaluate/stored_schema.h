#pragma once

#include "core/base/stored_schema.h"
#include "core/evaluate/bands.h"
#include "core/evaluate/metrics.h"
#include "core/evaluate/shift.h"
#include "core/evaluate/target.h"
#include "core/table/stored_schema.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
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

constexpr auto stored_schema(stored::Type<Bands>) {
  return stored::Record{
      "evaluate.bands",
      stored::Member{"type", &Bands::type},
      stored::Member{"levels", &Bands::levels},
      stored::Member{"other_levels", &Bands::other_levels},
      stored::Member{"cuts", &Bands::cuts},
      stored::Member{"cuts_are_values", &Bands::cuts_are_values},
  };
}

constexpr auto stored_schema(stored::Type<Shift>) {
  return stored::Record{
      "evaluate.shift",
      stored::Member{"column", &Shift::column},
      stored::Member{"bands", &Shift::bands},
      stored::Member{"before", &Shift::before},
      stored::Member{"now", &Shift::now},
      stored::Member{"stability_index", &Shift::stability_index},
      stored::Member{"has_moved", &Shift::has_moved},
  };
}

}  // namespace assay::evaluate
