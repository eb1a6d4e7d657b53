#pragma once

#include <vector>

#include "core/uplift/decisions/arm_choice.h"
#include "core/uplift/decisions/targeting.h"

/// The best of several treatments for each person.
namespace assay::uplift {

Terms terms_of(const Outcome& outcome, const View& view);

struct Allocation {
  std::vector<double> shares;     ///< of people, for each treatment
  std::vector<Estimate> effects;  ///< measured among those people
  Plan plan;
};

/// Chooses by out-of-sample scores, and measures the choice on the experiment.
Allocation allocate(const Outcome& outcome, const View& view);

}  // namespace assay::uplift
