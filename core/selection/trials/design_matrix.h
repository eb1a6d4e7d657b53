#pragma once

#include "core/base/progress.h"
#include "core/selection/input/material.h"

namespace assay::selection {

using Terms = std::vector<std::span<const float>>;

/// The features as the terms of a linear model, over every row of the material. A number gives a term, and one more if
/// it has blanks; a category gives one for each of its commoner levels. On the training rows the terms of one feature
/// are uncorrelated, with mean zero and variance one. A constant has none.
class DesignMatrix {
 public:
  DesignMatrix(const Material& material, const Progress& progress);

  Terms terms(Feature feature) const;
  Terms terms(std::span<const Feature> features) const;

 private:
  std::vector<Matrix> blocks_;
};

}  // namespace assay::selection
