#pragma once

#include "core/base/progress.h"
#include "core/selection/input/feature.h"
#include "core/selection/input/matrix.h"

namespace assay::selection {

/// Features of which every pair is highly correlated, one way or the other.
struct Group {
  Features members;    ///< two or more, the most central first
  double weakest = 0;  ///< the lowest absolute correlation among them
};

/// The features that could take the place of another.
struct StandIns {
  Features features;  ///< the closest first
  std::vector<float> correlations;
};

struct Likeness {
  std::vector<Group> groups;        ///< the largest first
  std::vector<StandIns> stand_ins;  ///< by feature
};

/// The lowest absolute correlation of a stand-in.
inline constexpr float stand_in_floor = 0.5F;

/// Groups are by complete linkage, cut at the absolute correlation `threshold`.
Likeness find_likeness(const Matrix& points, double threshold, const Progress& progress);

float correlation(const Matrix& points, Feature first, Feature second);

}  // namespace assay::selection
