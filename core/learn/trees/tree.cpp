#include "core/learn/trees/tree.h"

#include <algorithm>

#include "core/learn/trees/partition.h"

namespace assay::learn {

std::vector<std::uint32_t> leaves_of(const Tree& tree, const BinMatrix& bins, std::span<const Row> rows) {
  std::vector<std::uint32_t> by_row(bins.rows());
  Router().route(tree, bins, rows, [&](std::size_t leaf, std::span<const Row> reached) {
    for (const Row row : reached) by_row[row] = static_cast<std::uint32_t>(leaf);
  });
  std::vector<std::uint32_t> leaves(rows.size());
  std::ranges::transform(rows, leaves.begin(), [&](Row row) { return by_row[row]; });
  return leaves;
}

}  // namespace assay::learn
