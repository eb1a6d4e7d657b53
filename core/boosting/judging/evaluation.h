#pragma once

#include "core/boosting/input/problem.h"
#include "core/boosting/models/variants.h"
#include "core/boosting/outcome.h"

namespace assay::boosting {

/// A variant's predictions for the test rows of each split.
using SplitPredictions = std::vector<std::vector<double>>;

/// `predicted` is in the order of `variants`. `fitted` is the final model's predictions of the tested rows.
Evaluation evaluate_variants(const Problem& problem, const std::vector<Variant>& variants,
                             const std::vector<SplitPredictions>& predicted, std::span<const double> fitted,
                             const Progress& progress);

}  // namespace assay::boosting
