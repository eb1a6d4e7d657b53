#pragma once

#include <string>
#include <vector>

#include "core/uplift/judging/effect.h"
#include "core/uplift/models/scorer.h"

namespace assay::uplift {

/// People with like values of one feature.
struct Band {
  std::string label;
  GroupEffect measured;
  double predicted = 0;
};

struct Driver {
  std::string feature;
  double importance = 0;  ///< the mean size of its contribution to the predicted effect
  std::vector<Band> bands;
};

/// The features that move the scorer most, and the effect across each. `scores` are by row of the table.
std::vector<Driver> find_drivers(const Scorer& scorer, const learn::Features& features, const Table& table,
                                 const Sample& sample, std::span<const float> scores, const Progress& progress = {});

}  // namespace assay::uplift
