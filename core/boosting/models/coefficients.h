#pragma once

#include "core/boosting/input/problem.h"
#include "core/boosting/outcome.h"

namespace assay::boosting {

/// An ordinary linear or logistic regression on as many of `features`, in their order, as the rows can bear. Intervals
/// allow for weights and related rows (Liang and Zeger 1986). A term that earlier ones fix is left out.
Coefficients fit_coefficients(const Problem& problem, const Names& features, const Progress& progress);

}  // namespace assay::boosting
