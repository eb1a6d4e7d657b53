#include "core/uplift/models/method.h"

#include <vector>

namespace assay::uplift {

std::span<const MethodDescription> method_descriptions() {
  static const std::vector<MethodDescription> descriptions = {
      {"two-model", "Two-model", "the difference between one boosted model for each arm", 5},
      {"logistic", "Logistic or linear", "the difference between one regularised linear model for each arm", 1},
      {"s", "S-learner", "one boosted model with the treatment as a feature", 6},
      {"x", "X-learner", "boosted models of each row's effect, as imputed by the other arm's model", 7},
      {"r", "R-learner", "a boosted model of what the treatment adds to the expected outcome", 2},
      {"dr", "DR-learner", "a boosted model of each row's doubly robust effect", 8},
      {"transformed", "Transformed label", "a boosted model of a label whose average is the effect", 9},
      {"forest", "Uplift forest", "trees that are each shaped on half of the rows and measured on the other half", 3},
      {"average", "Average of methods", "the mean of the fitted methods", 0},
      {"response", "Response model", "a yardstick that ranks by the expected outcome and ignores the treatment", 4},
      {"column", "Score column", "an existing score, taken as it is", 10},
  };
  return descriptions;
}

const MethodDescription& describe(Method method) { return method_descriptions()[static_cast<std::size_t>(method)]; }

}  // namespace assay::uplift
