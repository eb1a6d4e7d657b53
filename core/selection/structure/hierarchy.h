#pragma once

#include "core/base/progress.h"
#include "core/selection/input/feature.h"
#include "core/selection/input/matrix.h"

namespace assay::selection {

/// A tree in which every feature is one node: the representative of the subgroup below it.
struct Hierarchy {
  Features order;    ///< depth first, so each feature comes just before its subgroup
  Features parents;  ///< by feature; no_feature at the top

  bool operator==(const Hierarchy&) const = default;
};

/// Splits the points in two by 2-means, in which a point and its negation are the same. The point nearest a half's
/// median represents it, and the rest of the half is split again while more than two remain.
Hierarchy build_hierarchy(const Matrix& points, const Progress& progress);

}  // namespace assay::selection
