#pragma once

#include "core/selection/models/context.h"

namespace assay::selection {

struct Components {
  std::vector<double> shares;  ///< of the total variance, falling
  Table scores;                ///< a column for each, over every row of the material
};

/// The first principal components of the features' terms on the training rows: up to `most`, and none without variance.
Components principal_components(Context& context, const Features& features, std::size_t most);

}  // namespace assay::selection
