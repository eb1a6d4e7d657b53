#pragma once

#include "core/selection/models/context.h"
#include "core/selection/models/search.h"

namespace assay::selection {

/// One whole selection on one set of training rows.
struct Attempt {
  Search search;                               ///< for principal components, the path counts components
  std::size_t size = 0;                        ///< how much of the path the training rows alone would keep
  std::vector<double> contributions;           ///< of each feature on the path, beyond those before it
  std::vector<std::vector<double>> predicted;  ///< for the material's other rows, at each size from zero
};

Attempt attempt_selection(Context& context, Method method, const Rules& rules);

/// The limit where the user sets none.
std::size_t automatic_limit(std::size_t rows);

/// The places of those of `names` that are among `features`, each once.
Features places_of(const Names& names, const Names& features);

}  // namespace assay::selection
