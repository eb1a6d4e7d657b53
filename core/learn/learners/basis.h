#pragma once

#include "core/learn/learners/candidate.h"
#include "core/learn/numeric/dense.h"

namespace assay::learn {

/// What a ridge learner has learned, in the model's units.
struct BasisFit {
  std::vector<std::vector<double>> weights;  ///< for each output and function
  std::vector<double> means;                 ///< of each function over the training rows
  double gain = 0;
};

/// Functions of a row, whose weighted sum a ridge learner fits.
class Basis {
 public:
  virtual ~Basis() = default;

  virtual std::size_t size() const = 0;

  /// Sets `values`, which start as zeros, to each function at a row of the features.
  virtual void evaluate(Row row, std::span<float> values) const = 0;

  /// Adds `strength` times the penalty on the weights to the top left of a lower triangle.
  virtual void add_penalty(double strength, SymmetricMatrix& matrix) const = 0;

  /// Empty, or for each function the sign that its weight must keep, or 0.
  virtual std::vector<int> signs() const = 0;

  virtual void store(const BasisFit& fit, Ensemble& ensemble, std::span<double> gains) const = 0;
};

/// Standardised numbers, and indicators of blanks and of the levels of short categories. `importance` has an entry for
/// each input in use, and decides which of them are left out when there are too many.
std::unique_ptr<Basis> linear_basis(const Training& training, const LinearPlan& plan,
                                    std::span<const double> importance);

/// The functions that linear_basis() would have without a limit.
std::size_t linear_terms_wanted(const Training& training);

/// Places in `importance`, the highest first.
inline Rows by_importance(std::span<const double> importance) {
  Rows order = all_rows(importance.size());
  std::ranges::stable_sort(order, std::greater(), [&](Row place) { return importance[place]; });
  return order;
}

}  // namespace assay::learn
