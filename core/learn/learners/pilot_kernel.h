#pragma once

#include "core/learn/learners/kernel_basis.h"
#include "core/learn/learners/ridge_equations.h"

namespace assay::learn {

/// Square, with a row for each axis of a kernel. The rows and columns of categories are zeros.
using AxisMatrix = std::vector<double>;

void add_outer_product(std::span<const double> vector, AxisMatrix& sums);

/// One ridge regression of a loss's gradients on a few bumps, to see how well a frame suits them.
class PilotKernel {
 public:
  /// So that a BasisMatrix keeps them all.
  static constexpr std::size_t most_rows = 4'000;

  /// `pilot` has one booster, and holds rows out.
  PilotKernel(const Training& pilot, const ScoreMatrix& gradients, const KernelFrame& frame);

  /// Weighted, for each held-out row.
  std::vector<double> squared_errors() const;

  /// The summed products of the fit's slopes along the axes of `units`, which differ from its own only in stretch.
  AxisMatrix slope_products(const Kernel& units) const;

 private:
  const Training& pilot_;
  const ScoreMatrix& gradients_;
  RidgeEquations equations_;
  std::vector<float> weights_;  ///< by output and function
};

}  // namespace assay::learn
