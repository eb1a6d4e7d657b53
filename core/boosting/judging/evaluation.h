#pragma once

#include "core/boosting/models/training.h"

namespace assay::boosting {

/// The model that the user asked for, followed by any others that it is to be compared with.
std::vector<Variant> variants_of(const Settings& settings);

/// A variant's predictions for the test rows of each split.
using SplitPredictions = std::vector<std::vector<double>>;

/// `predicted` is in the order of `variants`.
Evaluation evaluate_variants(const Problem& problem, const std::vector<Variant>& variants,
                             const std::vector<SplitPredictions>& predicted, const Progress& progress);

}  // namespace assay::boosting
