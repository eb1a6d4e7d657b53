#pragma once

#include "core/evaluate/chance.h"
#include "core/selection/models/attempt.h"
#include "core/selection/outcome.h"

namespace assay::selection {

/// Holds the targets of the test rows, which no selection sees, and marks what the folds predicted for them.
class FoldEvaluator {
 public:
  FoldEvaluator(const Source& source, std::span<const study::Split> splits);

  /// Sets what every standard error is multiplied by, from a selection and its repeats in the `folds`. `fitted` is what
  /// its model says of rows(), having learned from them.
  void inflate_errors(const Attempt& on_all_rows, std::span<const Attempt> folds, std::span<const double> fitted);
  double inflation() const { return inflation_; }

  /// The tested rows, split by split.
  const Rows& rows() const { return rows_; }

  /// `by_fold` has each split's predictions for its test rows.
  evaluate::Predictions pooled(std::span<const std::vector<double>> by_fold) const;

  /// Each fold's predictions at this size, or else at the size that the fold chose.
  evaluate::Predictions pooled(std::span<const Attempt> folds, std::optional<std::size_t> size = {}) const;

  evaluate::Metrics measure(const evaluate::Predictions& predictions) const {
    return evaluate::measure(predictions, inflation_);
  }

  /// All but the method and the comparisons. No fewer than `pins` are recommended.
  Selection mark(Attempt on_all_rows, std::span<const Attempt> folds, std::size_t pins,
                 std::optional<std::size_t> given_size = {}) const;

  /// The error of `predictions` less that of `other`, from their differences row by row.
  Estimate excess(const evaluate::Predictions& predictions, const evaluate::Predictions& other) const;

 private:
  evaluate::Sampling inflated() const { return {.groups = truth_.groups, .inflation = inflation_}; }
  Estimate error(std::span<const double> losses) const { return error_from_losses(truth_.task, losses, inflated()); }
  bool is_clearly_lower(std::span<const double> losses, std::span<const double> other, std::size_t tries) const;

  evaluate::Predictions truth_;
  Rows rows_;
  bool cross_validated_;
  double inflation_ = 1;
};

}  // namespace assay::selection
