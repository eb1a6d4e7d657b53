#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/base/random.h"
#include "core/learn/trees/tree.h"

namespace assay::learn {

struct TreeLimits {
  int leaves = 31;
  int depth = deepest_tree;
  double min_leaf_rows = 20;  ///< a side's rows are judged by its share of the node's Hessian
  double l2 = 1;              ///< added to the Hessian of each leaf
  double column_share = 1;    ///< the inputs that each node may choose from
  bool random_thresholds = false;
  std::span<const int> monotone;  ///< empty, or for each input -1, 0 or 1
};

/// Grows histogram trees leaf by leaf. It keeps its buffers from tree to tree: use one for each thread.
class TreeGrower {
 public:
  explicit TreeGrower(const BinMatrix& bins);
  TreeGrower(TreeGrower&&) noexcept;
  ~TreeGrower();

  /// Splits maximise the sum of G² / (H + l2) over the sides, and a leaf's value is -G / (H + l2). So for a
  /// regression tree on y with weights w, pass -wy and w. Both are indexed by row.
  /// `rows` are distinct, and quickest in ascending order.
  Tree grow(std::span<const float> gradients, std::span<const float> hessians, std::span<const Row> rows,
            const TreeLimits& limits, Random& random);

  /// The gain of a split of the last tree.
  double gain_at(std::size_t node) const;

 private:
  class Growth;
  std::unique_ptr<Growth> growth_;
};

}  // namespace assay::learn
