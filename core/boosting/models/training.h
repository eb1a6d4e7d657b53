#pragma once

#include "core/boosting/input/problem.h"
#include "core/boosting/outcome.h"

namespace assay::boosting {

/// One way to model the problem.
struct Variant {
  std::string name;
  std::vector<learn::Learner> learners;
  int trials = 0;  ///< of tuning
};

struct Trained {
  learn::Fit fit;
  std::vector<Trial> trials;
};

/// Tuning, too, sees only `rows`.
Trained train(const Problem& problem, const Variant& variant, const learn::Features& features,
              std::span<const Row> rows, const Progress& progress);

}  // namespace assay::boosting
