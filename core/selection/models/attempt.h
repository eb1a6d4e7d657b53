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

  Features chosen() const { return leading(search.path, size); }
};

Attempt attempt_selection(Context& context, Method method, const Rules& rules);

}  // namespace assay::selection
