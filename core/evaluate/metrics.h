#pragma once

#include <span>
#include <vector>

#include "core/evaluate/target.h"
#include "core/evaluate/uncertainty.h"

namespace assay::evaluate {

/// Out-of-sample predictions beside the truth.
struct Predictions {
  Task task = Task::Regression;
  std::vector<double> actual;  ///< as in Target::values
  /// Row by row: a number, a ranking score, the probability of the positive class, or one probability for each of
  /// several classes.
  std::vector<double> predicted;
  std::vector<double> weights;  ///< empty, or one for each row
  std::vector<Code> groups;     ///< empty, or from group_codes(): rows that are not independent; in ranking, queries
  int ranking_depth = 10;       ///< the k of NDCG at k

  std::size_t rows() const { return actual.size(); }
  std::size_t width() const { return actual.empty() ? 0 : predicted.size() / actual.size(); }
  double weight(std::size_t row) const { return weights.empty() ? 1 : weights[row]; }
  std::span<const double> of(std::size_t row) const { return std::span(predicted).subspan(row * width(), width()); }
  Sampling sampling() const { return {weights, groups}; }

  /// The likeliest class.
  std::size_t predicted_class(std::size_t row) const;
};

enum class Metric {
  Auc,
  LogLoss,
  Accuracy,
  Brier,
  BalancedAccuracy,
  Rmse,
  Mae,
  RSquared,
  Ndcg,
  Pinball,
  Deviance,
  TweedieDeviance
};

struct Measurement {
  Metric metric = Metric::Auc;
  Estimate estimate;
};

using Metrics = std::vector<Measurement>;

/// The task's usual metrics, led by the one to quote. `inflation` is as in Sampling.
Metrics measure(const Predictions& predictions, double inflation = 1);

/// Blank if it is not there.
Estimate estimate_of(const Metrics& metrics, Metric metric);

/// Log loss, RMSE or NDCG: what row_losses() adds up to, and so what models are compared on.
Metric loss_metric(Task task);

/// Log loss or squared error for each row. In ranking, 1 − NDCG for each query.
std::vector<double> row_losses(const Predictions& predictions);

/// Log loss or RMSE, from the row_losses() of classes or numbers.
Estimate error_from_losses(Task task, std::span<const double> losses, const Sampling& sampling);

/// The weights and groups that go with row_losses().
Sampling loss_sampling(const Predictions& predictions);

/// Of scores against 0 and 1, with DeLong's interval. Blank unless both occur.
Estimate auc(std::span<const double> actual, std::span<const double> scores, const Sampling& sampling = {});

/// For each query, NDCG at each depth from 1 to `depth`, query by query. Tied scores share their gains, and a query
/// without relevant rows counts as 1.
std::vector<double> ndcg_by_depth(std::span<const double> grades, std::span<const double> scores,
                                  std::span<const Code> queries, std::size_t depth);

/// What a model without features would predict for each row, having seen the target on `training` rows: the mean, or
/// the shares of the classes. `weights` is empty, or has one for each row of the table.
std::vector<double> no_skill_prediction(const Target& target, std::span<const Row> training,
                                        std::span<const double> weights = {});

}  // namespace assay::evaluate
