#pragma once

#include "core/boosting/settings.h"

namespace assay::boosting {

/// One way to model the problem.
struct Variant {
  std::string name;
  std::vector<learn::BaseLearner> learners;
  int trials = 0;  ///< of tuning
};

/// The model that the user asked for, followed by any others that it is to be compared with.
std::vector<Variant> variants_of(const Settings& settings);

}  // namespace assay::boosting
