#pragma once

#include "core/learn/learners/basis.h"

namespace assay::learn {

/// A basis evaluated at a fit's rows, in blocks: its functions, then a constant, then zeros up to whole tiles.
/// Where memory allows only some blocks, an even spread is kept and fitted, and the others are evaluated on demand.
class BasisMatrix {
 public:
  static constexpr std::size_t block_rows = 256;

  struct Block {
    Range range;
    std::size_t fold = 0;
    float* cells = nullptr;  ///< null unless it is kept

    bool is_kept() const { return cells != nullptr; }
  };

  BasisMatrix(const Training& training, const Basis& basis);
  BasisMatrix(const BasisMatrix&) = delete;

  std::size_t unknowns() const { return basis_.size() + 1; }
  std::size_t width() const { return width_; }
  const std::vector<Block>& blocks() const { return blocks_; }
  const std::vector<std::size_t>& kept_blocks() const { return kept_; }

  /// A block's rows, from `spare` unless it is kept.
  MatrixView view(const Block& block, Buffer<float>& spare) const;

  /// For each booster, the weighted products of every pair of functions over the kept rows that it fits.
  std::vector<SymmetricMatrix> products() const;

 private:
  void evaluate(Range range, float* cells) const;
  void add_strip(const Block& block, std::size_t column, Buffer<float>& strip, double* sums) const;

  const Training& training_;
  const Basis& basis_;
  std::size_t width_;
  std::vector<Block> blocks_;
  std::vector<std::size_t> kept_;
  Buffer<float> cells_;
};

}  // namespace assay::learn
