#pragma once

#include "core/boosting/input/problem.h"
#include "core/boosting/models/variants.h"
#include "core/boosting/outcome.h"
#include "core/learn/boost.h"

namespace assay::boosting {

struct Trained {
  learn::Fit fit;
  std::vector<Trial> trials;
};

/// As BoostSettings::monotone.
std::vector<int> monotone_directions(const Settings& settings, const learn::Encoding& encoding);

/// Tuning, too, sees only `rows`.
Trained train(const Problem& problem, const Variant& variant, const learn::Features& features,
              std::span<const Row> rows, const Progress& progress);

}  // namespace assay::boosting
