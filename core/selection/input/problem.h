#pragma once

#include "core/selection/input/material.h"
#include "core/selection/input/rules.h"
#include "core/selection/input/thinning.h"

namespace assay::selection {

/// What to select from, and under which rules.
struct Problem {
  Source source;
  const Settings& settings;
  Rows rows;  ///< all the usable ones, or of a large table a seeded sample in the same order
  Thinning thinning;
  Rules rules;

  /// With the training rows thinned.
  Material material(const study::Split& split) const {
    return cut_material(source, {thinning.thinned(split.train), split.test});
  }
};

/// Refuses what no selection can be made from. `settings`, and all that `source` refers to, must outlive the problem.
Problem pose_problem(const Source& source, std::span<const Row> usable, const Settings& settings);

}  // namespace assay::selection
