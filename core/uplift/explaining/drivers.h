#pragma once

#include <string>
#include <vector>

#include "core/uplift/explaining/bands.h"
#include "core/uplift/models/scorer.h"

namespace assay::uplift {

struct Driver {
  std::string feature;
  double importance = 0;  ///< the mean size of its contribution to the predicted effect
  std::vector<Band> bands;
  Banding banding;
};

/// The features that move the scorer most, and the effect across each. `scores` are by row of the table.
std::vector<Driver> find_drivers(const Scorer& scorer, const learn::Features& features, const Table& table,
                                 const Sample& sample, std::span<const float> scores, const Progress& progress = {});

}  // namespace assay::uplift
