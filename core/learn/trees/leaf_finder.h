#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "core/learn/trees/tree.h"

namespace assay::learn {

/// Sends consecutive rows down a tree together, which is quicker than following each row's branches.
class LeafFinder {
 public:
  /// So many rows are followed at once, for their nodes and bins to stay in the processor's cache.
  static constexpr std::size_t block_rows = 4'096;

  LeafFinder(const Tree& tree, const BinMatrix& bins);

  /// Calls `visit(row, leaf)` for the rows from `begin` to `end`, in order.
  template <class Visit>
  void for_rows(std::size_t begin, std::size_t end, Visit visit) const {
    std::array<std::uint32_t, block_rows> leaves;
    for (std::size_t first = begin; first < end; first += block_rows) {
      const std::span<std::uint32_t> found = std::span(leaves).first(std::min(block_rows, end - first));
      sweeps_.empty() ? find_by_partitions(first, found) : find_by_sweeps(first, found);
      for (std::size_t i = 0; i < found.size(); ++i) visit(first + i, found[i]);
    }
  }

  /// Rows at node `from` go to `left` if their bin is from `low` to `high`, and else to the node after it.
  struct Sweep {
    const Bin* bins = nullptr;
    Bin low = 0;
    Bin high = 0;
    std::uint8_t from = 0;
    std::uint8_t left = 0;
  };

 private:
  void plan_sweeps(std::size_t node);
  void find_by_sweeps(std::size_t first, std::span<std::uint32_t> leaves) const;
  void find_by_partitions(std::size_t first, std::span<std::uint32_t> leaves) const;

  const Tree& tree_;
  const BinMatrix& bins_;
  std::vector<Sweep> sweeps_;  ///< none for a tree that would need too many
};

}  // namespace assay::learn
