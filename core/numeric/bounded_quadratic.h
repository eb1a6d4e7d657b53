#pragma once

#include <span>
#include <vector>

#include "core/base/progress.h"

namespace assay::numeric {

/// The step d that minimises gradient·d + ½ d·hessian·d, with d ≥ `lowest` (which is nowhere above zero).
/// The Hessian is positive definite, and stored by rows, of which only the lower triangle is read.
std::vector<double> minimise_bounded_quadratic(std::span<const double> hessian, std::span<const double> gradient,
                                               std::span<const double> lowest, const Progress& progress);

}  // namespace assay::numeric
