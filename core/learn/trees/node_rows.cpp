#include "core/learn/trees/node_rows.h"

#include "core/learn/trees/partition.h"

namespace assay::learn {

void NodeRows::reset(std::span<const Row> rows) {
  constexpr std::size_t chunk_rows = 32'768;
  rows_.assign(rows.begin(), rows.end());
  chunks_ = 1 + rows.size() / chunk_rows;
  if (chunks_ > 1) chunks_ += chunks_ % 2;  // to share evenly between threads
  stretches_.clear();
  for (std::size_t chunk = 0; chunk < chunks_; ++chunk) {
    const std::size_t begin = rows.size() * chunk / chunks_;
    stretches_.push_back({begin, rows.size() * (chunk + 1) / chunks_ - begin});
  }
}

std::size_t NodeRows::count(std::size_t node) const {
  std::size_t rows = 0;
  for (std::size_t chunk = 0; chunk < chunks_; ++chunk) rows += of(node, chunk).size();
  return rows;
}

std::span<const Row> NodeRows::of(std::size_t node, std::size_t chunk) const {
  const Stretch stretch = stretches_[node * chunks_ + chunk];
  return {rows_.data() + stretch.begin, stretch.size};
}

void NodeRows::split(const Tree& tree, std::size_t node, std::size_t chunk, const BinMatrix& bins, Rows& spare) {
  const auto [begin, size] = stretches_[node * chunks_ + chunk];
  if (spare.size() < size) spare.resize(size);
  const std::size_t left = partition_rows(tree, node, bins, {rows_.data() + begin, size}, spare.data());
  stretches_[tree.left(node) * chunks_ + chunk] = {begin, left};
  stretches_[tree.right(node) * chunks_ + chunk] = {begin + left, size - left};
}

}  // namespace assay::learn
