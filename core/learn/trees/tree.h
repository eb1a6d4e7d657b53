#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/learn/features/bin_matrix.h"

namespace assay::learn {

/// No leaf is more splits than this from the root.
inline constexpr int deepest_tree = 64;

/// A binary tree over binned rows. Each list but `sets` has an entry for every node; the root is node 0, and
/// children come after their parent.
struct Tree {
  /// A rule below `first_set` is a threshold: bins from 1 to its low byte go left, and blanks too with this flag.
  static constexpr std::uint32_t blanks_left = 256;
  /// Rule `first_set + k` sends left the bins whose bits are set in the kth group of `set_words` in `sets`.
  static constexpr std::uint32_t first_set = 512;
  static constexpr std::size_t set_words = most_bins / 64;

  std::vector<std::uint32_t> lefts;  ///< the left child, with the right one after it; 0 for a leaf
  std::vector<std::uint32_t> inputs;
  std::vector<std::uint32_t> rules;
  std::vector<double> values;  ///< what a leaf adds to the score; zero elsewhere
  std::vector<float> covers;   ///< the training rows that reached the node: positive, and the sum of its children's
  std::vector<std::uint64_t> sets;

  std::size_t size() const { return lefts.size(); }
  bool is_leaf(std::size_t node) const { return lefts[node] == 0; }
  std::size_t left(std::size_t node) const { return lefts[node]; }
  std::size_t right(std::size_t node) const { return lefts[node] + 1; }

  bool goes_left(std::size_t node, Bin bin) const {
    const std::uint32_t rule = rules[node];
    if (rule >= first_set) return (sets[(rule - first_set) * set_words + bin / 64] >> (bin % 64)) & 1;
    return bin == blank_bin ? rule >= blanks_left : bin <= rule % blanks_left;
  }
};

/// The node at which each of `rows` ends.
std::vector<std::uint32_t> leaves_of(const Tree& tree, const BinMatrix& bins, std::span<const Row> rows);

}  // namespace assay::learn
