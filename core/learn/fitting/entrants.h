#pragma once

#include <deque>
#include <optional>

#include "core/learn/fitting/lockstep.h"
#include "core/learn/learners/ridge_equations.h"

namespace assay::learn {

/// Makes the learners of a plan. The equations of the linear and kernel learners are set up once, and serve every plan
/// that differs only in its rates and trees.
class Entrants {
 public:
  Entrants(const Training& training, const Target& target, const Plan& plan);

  /// They must not outlive this.
  std::vector<Entrant> enter(const Plan& plan) const;

 private:
  const Training& training_;
  std::optional<RidgeEquations> linear_;
  std::deque<RidgeEquations> kernels_;  ///< for each of the plan's, or none if no input can take part
};

}  // namespace assay::learn
