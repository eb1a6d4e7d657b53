#pragma once

#include "core/boosting/input/problem.h"
#include "core/boosting/outcome.h"
#include "core/evaluate/metrics.h"

/// A model is judged by the loss that it was asked to keep low.
namespace assay::boosting {

struct Judgement {
  evaluate::Metrics metrics;   ///< the task's usual ones, and the judging one
  std::vector<double> losses;  ///< for each row, or each query
};

evaluate::Metric judging_metric(evaluate::Task task, learn::Loss loss);

/// `sampling` is that of the losses, and `quantile` is for the pinball loss.
Judgement judge(evaluate::Metric metric, double quantile, const evaluate::Predictions& predictions,
                const evaluate::Sampling& sampling);

/// The best constant for the loss, from the training rows, repeated for each test row.
std::vector<double> no_skill_predictions(const Problem& problem, evaluate::Metric metric, const study::Split& split);

/// How far `judged` is behind `other` on the same rows, in the units of `metric`.
Estimate shortfall(evaluate::Metric metric, const Judgement& judged, const Judgement& other,
                   const evaluate::Sampling& sampling);

struct Contender {
  Standing standing;
  Judgement judgement;
};

/// The best first, each with its metrics and how far it is behind.
std::vector<Standing> rank_contenders(std::vector<Contender> contenders, evaluate::Metric metric,
                                      evaluate::Sampling sampling);

}  // namespace assay::boosting
