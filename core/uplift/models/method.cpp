#include "core/uplift/models/method.h"

#include <vector>

#include "core/base/lists.h"

namespace assay::uplift {

std::span<const MethodDescription> method_descriptions() {
  static const std::vector<MethodDescription> descriptions = {
      {Method::TwoModel, "two-model", "Two-model", "the difference between one boosted model for each arm"},
      {Method::Logistic, "logistic", "Logistic or linear",
       "the difference between one regularised linear model for each arm"},
      {Method::S, "s", "S-learner", "one boosted model with the treatment as a feature"},
      {Method::X, "x", "X-learner", "boosted models of each row's effect, as imputed by the other arm's model"},
      {Method::R, "r", "R-learner", "a boosted model of what the treatment adds to the expected outcome"},
      {Method::Dr, "dr", "DR-learner", "a boosted model of each row's doubly robust effect"},
      {Method::Transformed, "transformed", "Transformed label",
       "a boosted model of a label whose average is the effect"},
      {Method::Forest, "forest", "Uplift forest",
       "trees that are each shaped on half of the rows and measured on the other half"},
      {Method::Average, "average", "Average of methods", "the mean of the fitted methods"},
      {Method::Response, "response", "Response model",
       "a yardstick that ranks by the expected outcome and ignores the treatment"},
      {Method::Column, "column", "Score column", "an existing score, taken as it is"},
  };
  return descriptions;
}

const MethodDescription& describe(Method method) {
  return item_with(method_descriptions(), method, &MethodDescription::method);
}

}  // namespace assay::uplift
