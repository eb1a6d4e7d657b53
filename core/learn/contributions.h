#pragma once

#include <span>
#include <vector>

#include "core/learn/model.h"

namespace assay::learn {

/// How much each column moved each row's raw score. For every row and output, the baseline and the columns add up to
/// raw_scores().
struct Contributions {
  std::size_t columns = 0;        ///< those of the model's encoding
  std::vector<double> baselines;  ///< for each output: the score of an average training row
  std::vector<double> values;     ///< by row, then output, then column

  std::span<const double> of(std::size_t row, std::size_t output = 0) const {
    return std::span(values).subspan((row * baselines.size() + output) * columns, columns);
  }
};

/// Shapley values: TreeSHAP for trees, exact for linear parts, and a seeded estimate for kernels. A row's
/// contributions do not depend on the other rows. `features` must have the model's encoding.
Contributions contributions(const Model& model, const Features& features, std::span<const Row> rows,
                            const Progress& progress = {});

/// Roughly the seconds of one core that each row takes, reckoned from the model's size and never from the clock.
/// For choosing how many rows to explain.
double contribution_cost(const Model& model);

}  // namespace assay::learn
