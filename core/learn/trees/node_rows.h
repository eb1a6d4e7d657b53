#pragma once

#include <span>
#include <vector>

#include "core/learn/trees/tree.h"

namespace assay::learn {

/// The rows in each node of a growing tree. They are cut into chunks, and a row never leaves its chunk: so threads
/// split chunks without waiting for one another, and each chunk's work stays in one core's cache.
class NodeRows {
 public:
  /// Puts all of `rows` in the root.
  void reset(std::span<const Row> rows);

  std::size_t chunks() const { return chunks_; }
  std::size_t count(std::size_t node) const;
  std::span<const Row> of(std::size_t node, std::size_t chunk) const;

  /// Makes room for two more nodes.
  void add_children() { stretches_.resize(stretches_.size() + 2 * chunks_); }

  /// Hands one chunk of a node's rows to its children. Each thread brings its own `spare`.
  void split(const Tree& tree, std::size_t node, std::size_t chunk, const BinMatrix& bins, Rows& spare);

 private:
  struct Stretch {
    std::size_t begin = 0;
    std::size_t size = 0;
  };

  Buffer<Row> rows_;
  std::size_t chunks_ = 0;
  std::vector<Stretch> stretches_;  ///< for each node and chunk
};

}  // namespace assay::learn
