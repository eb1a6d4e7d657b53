#include "core/learn/trees/leaf_finder.h"

#include <limits>
#include <numeric>

#include "core/base/vectorised.h"
#include "core/learn/trees/partition.h"

namespace assay::learn {
namespace {

/// A sweep visits every row, but dozens to an instruction. Beyond this many, visiting only a node's own rows wins.
constexpr std::size_t most_sweeps = 400;

ASSAY_VECTORISED void run_sweeps(std::span<const LeafFinder::Sweep> sweeps, std::size_t first,
                                 std::span<std::uint32_t> leaves) {
  alignas(64) std::array<std::uint8_t, LeafFinder::block_rows> nodes;
  std::fill_n(nodes.begin(), leaves.size(), 0);
  for (const auto [bins, low, high, from, left] : sweeps) {
    const Bin* __restrict own = bins + first;
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      const auto child = static_cast<std::uint8_t>(left + ((own[i] < low) | (own[i] > high)));
      nodes[i] = nodes[i] == from ? child : nodes[i];
    }
  }
  std::copy_n(nodes.begin(), leaves.size(), leaves.begin());
}

}  // namespace

LeafFinder::LeafFinder(const Tree& tree, const BinMatrix& bins) : tree_(tree), bins_(bins) {
  if (tree.size() > std::numeric_limits<std::uint8_t>::max()) return;
  for (std::size_t node = 0; node < tree.size() && sweeps_.size() <= most_sweeps; ++node) {
    if (!tree.is_leaf(node)) plan_sweeps(node);
  }
  if (sweeps_.size() > most_sweeps) sweeps_.clear();
}

/// One for each run of bins that go left. The first empties the node, so the later ones take from its right child.
void LeafFinder::plan_sweeps(std::size_t node) {
  const std::uint32_t rule = tree_.rules[node];
  const auto left = static_cast<std::uint8_t>(tree_.left(node));
  Sweep sweep{.bins = bins_.input(tree_.inputs[node]), .from = static_cast<std::uint8_t>(node), .left = left};
  const auto add = [&](std::uint32_t low, std::uint32_t high) {
    sweep.low = static_cast<Bin>(low);
    sweep.high = static_cast<Bin>(high);
    sweeps_.push_back(sweep);
    sweep.from = left + 1;
  };
  if (rule < Tree::first_set) return add(rule >= Tree::blanks_left ? 0 : 1, rule % Tree::blanks_left);
  const std::uint32_t bins = bins_.shapes()[tree_.inputs[node]].bins;
  for (std::uint32_t bin = 0; bin < bins; ++bin) {
    const std::uint32_t low = bin;
    while (bin < bins && tree_.goes_left(node, static_cast<Bin>(bin))) ++bin;
    if (bin > low) add(low, bin - 1);
  }
  if (sweep.from == node) add(1, 0);
}

void LeafFinder::find_by_sweeps(std::size_t first, std::span<std::uint32_t> leaves) const {
  run_sweeps(sweeps_, first, leaves);
}

void LeafFinder::find_by_partitions(std::size_t first, std::span<std::uint32_t> leaves) const {
  std::array<Row, block_rows> rows;
  std::array<Row, block_rows> spare;
  std::iota(rows.begin(), rows.begin() + std::ssize(leaves), static_cast<Row>(first));
  std::vector<std::pair<std::size_t, std::span<Row>>> pending = {{0, std::span(rows).first(leaves.size())}};
  while (!pending.empty()) {
    const auto [node, reached] = pending.back();
    pending.pop_back();
    if (tree_.is_leaf(node) || reached.empty()) {
      for (const Row row : reached) leaves[row - first] = static_cast<std::uint32_t>(node);
      continue;
    }
    const std::size_t left = partition_rows(tree_, node, bins_, reached, spare.data());
    pending.emplace_back(tree_.left(node), reached.first(left));
    pending.emplace_back(tree_.right(node), reached.subspan(left));
  }
}

std::vector<std::uint32_t> leaves_of(const Tree& tree, const BinMatrix& bins, std::span<const Row> rows) {
  std::vector<std::uint32_t> by_row(bins.rows());
  LeafFinder(tree, bins).for_rows(0, bins.rows(), [&](std::size_t row, std::uint32_t leaf) { by_row[row] = leaf; });
  std::vector<std::uint32_t> leaves(rows.size());
  std::ranges::transform(rows, leaves.begin(), [&](Row row) { return by_row[row]; });
  return leaves;
}

}  // namespace assay::learn
