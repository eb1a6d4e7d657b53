#pragma once

#include "core/learn/learners/ridge_equations.h"

namespace assay::learn {

/// Each step is a ridge regression of the gradients on the basis, whose length is then set by the Hessians. The
/// equations change only on their right-hand side, so they are factorised once.
std::unique_ptr<Candidate> ridge_candidate(const Training& training, const RidgePlan& plan,
                                           const RidgeEquations& equations);

}  // namespace assay::learn
