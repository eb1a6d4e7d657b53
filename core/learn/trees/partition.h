#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/learn/trees/tree.h"

namespace assay::learn {

/// Moves the rows that go left at `node` to the front, keeping each side in order, and returns their count.
/// `spare` has room for all the rows.
std::size_t partition_rows(const Tree& tree, std::size_t node, const BinMatrix& bins, std::span<Row> rows, Row* spare);

/// Sends rows down trees together, a node at a time, which is quicker than following each row's branches.
class Router {
 public:
  /// Calls `visit(leaf, rows)` for each leaf that some of `rows` reach.
  template <class Visit>
  void route(const Tree& tree, const BinMatrix& bins, std::span<const Row> rows, Visit visit) {
    rows_.assign(rows.begin(), rows.end());
    spare_.resize(rows.size());
    pending_.emplace_back(0, rows_);
    while (!pending_.empty()) {
      const auto [node, reached] = pending_.back();
      pending_.pop_back();
      if (reached.empty()) continue;
      if (tree.is_leaf(node)) {
        visit(node, reached);
        continue;
      }
      const std::size_t left = partition_rows(tree, node, bins, reached, spare_.data());
      pending_.emplace_back(tree.left(node), reached.first(left));
      pending_.emplace_back(tree.right(node), reached.subspan(left));
    }
  }

 private:
  Rows rows_;
  Rows spare_;
  std::vector<std::pair<std::size_t, std::span<Row>>> pending_;
};

}  // namespace assay::learn
