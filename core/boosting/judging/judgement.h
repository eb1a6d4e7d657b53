#pragma once

#include "core/boosting/input/problem.h"
#include "core/evaluate/metrics.h"

/// A model is judged by the loss that it was asked to keep low.
namespace assay::boosting {

struct Judgement {
  evaluate::Metrics metrics;   ///< the task's usual ones, and the judging one
  std::vector<double> losses;  ///< for each row, or each query
};

evaluate::Metric judging_metric(const Problem& problem);

/// `sampling` is that of the losses.
Judgement judge(const Problem& problem, const evaluate::Predictions& predictions, const evaluate::Sampling& sampling);

/// The best constant for the loss, from the training rows, repeated for each test row.
std::vector<double> no_skill_predictions(const Problem& problem, evaluate::Metric metric, const study::Split& split);

/// How far `judged` is behind `other` on the same rows, in the units of `metric`.
Estimate shortfall(evaluate::Metric metric, const Judgement& judged, const Judgement& other,
                   const evaluate::Sampling& sampling);

}  // namespace assay::boosting
