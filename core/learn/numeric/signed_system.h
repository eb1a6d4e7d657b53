#pragma once

#include "core/base/progress.h"
#include "core/learn/numeric/dense.h"

namespace assay::learn {

/// Normal equations in which a few unknowns may not pass a bound. They are factorised once, and each solution then
/// takes only a small problem in the bounds' Lagrange multipliers.
class SignedSystem {
 public:
  SignedSystem() = default;

  /// `signs` is empty, or for each of the first unknowns 1 if it has a lower bound, -1 if an upper one, and else 0.
  SignedSystem(SymmetricMatrix matrix, std::span<const int> signs);

  /// Replaces the right-hand side by the best solution within the `bounds`, which are laid out as the signs are.
  void solve(std::span<double> side, std::span<const double> bounds, const Progress& progress) const;

 private:
  struct Constraint {
    std::size_t unknown = 0;
    double sign = 0;
    std::vector<double> response;  ///< of the solution to a unit of its multiplier
  };

  SymmetricMatrix factor_;
  std::vector<Constraint> constraints_;
};

}  // namespace assay::learn
