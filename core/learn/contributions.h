#pragma once

#include <span>
#include <vector>

#include "core/learn/model.h"

namespace assay::learn {

/// Shapley values of raw_scores(): TreeSHAP for trees, exact for linear parts, and a seeded estimate for kernels. A
/// row's contributions do not depend on the other rows. `features` must have the model's encoding.
Contributions contributions(const Model& model, const Features& features, std::span<const Row> rows,
                            const Progress& progress = {});

/// What a Predictor gives as its explanation_cost().
double contribution_cost(const Model& model);

}  // namespace assay::learn
