#pragma once

#include "core/learn/learners/basis_matrix.h"
#include "core/learn/numeric/signed_system.h"

namespace assay::learn {

/// The dear part of a ridge learner, which depends on neither the gradients nor the learning rate.
struct RidgeEquations {
  RidgeEquations(const Training& training, std::unique_ptr<Basis> functions, double strength);

  std::unique_ptr<Basis> basis;
  BasisMatrix design;
  std::vector<int> signs;
  std::vector<double> means;          ///< of each function over the training rows
  std::vector<SignedSystem> systems;  ///< for each booster
};

}  // namespace assay::learn
