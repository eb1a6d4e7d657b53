#include "core/learn/trees/partition.h"

#include <algorithm>

namespace assay::learn {
namespace {

/// Writes each row to both sides and advances only one, for a branch here would be mispredicted half the time.
template <class GoesLeft>
std::size_t partition_by(std::span<Row> rows, Row* spare, const Bin* bins, GoesLeft goes_left) {
  std::size_t left = 0;
  std::size_t right = 0;
#pragma GCC unroll 4
  for (const Row row : rows) {
    const std::size_t is_left = goes_left(bins[row]);
    rows[left] = row;
    spare[right] = row;
    left += is_left;
    right += 1 - is_left;
  }
  std::copy_n(spare, right, rows.data() + left);
  return left;
}

}  // namespace

std::size_t partition_rows(const Tree& tree, std::size_t node, const BinMatrix& bins, std::span<Row> rows, Row* spare) {
  const Bin* input = bins.input(tree.inputs[node]);
  const std::uint32_t rule = tree.rules[node];
  if (rule >= Tree::first_set) {
    const std::uint64_t* set = &tree.sets[(rule - Tree::first_set) * Tree::set_words];
    return partition_by(rows, spare, input, [set](Bin bin) { return (set[bin / 64] >> (bin % 64)) & 1; });
  }
  // Subtracting one wraps a blank round to the top, beyond every threshold.
  const std::uint32_t shift = rule >= Tree::blanks_left ? 0 : 1;
  const std::uint32_t limit = rule % Tree::blanks_left + 1 - shift;
  return partition_by(rows, spare, input, [shift, limit](Bin bin) { return bin - shift < limit; });
}

}  // namespace assay::learn
