#pragma once

#include <span>

#include "core/learn/trees/tree.h"

namespace assay::learn {

/// Moves the rows that go left at `node` to the front, keeping each side in order, and returns their count.
/// `spare` has room for all the rows.
std::size_t partition_rows(const Tree& tree, std::size_t node, const BinMatrix& bins, std::span<Row> rows, Row* spare);

}  // namespace assay::learn
