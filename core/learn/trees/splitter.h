#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/learn/trees/histogram.h"
#include "core/learn/trees/tree_grower.h"

namespace assay::learn {

/// A way to split a node. Its gain is in quantised units, and zero where there is no way.
struct Split {
  float gain = 0;
  std::uint32_t input = 0;
  std::uint32_t rule = 0;  ///< as in Tree, with Tree::first_set for `set`
  std::array<std::uint64_t, Tree::set_words> set{};
  Packed left = 0;
};

/// The node to split, in quantised units.
struct NodeSums {
  Packed total = 0;
  float row_hessian = 0;  ///< that of an average row
  float l2 = 0;
  float chance_gain = 0;  ///< what a given split would gain, on average, from noise alone
};

/// Finds the best split of a node from its histogram.
class Splitter {
 public:
  explicit Splitter(const BinMatrix& bins);

  std::span<const std::uint32_t> offsets() const { return offsets_; }

  /// Forgets earlier draws, so that a tree depends only on its own random numbers.
  void reset();

  Split best_split(const Histogram& histogram, const NodeSums& node, const TreeLimits& limits, Random& random);

 private:
  std::span<const InputShape> shapes_;
  std::vector<std::uint32_t> offsets_;
  std::vector<std::uint32_t> draw_order_;
};

}  // namespace assay::learn
