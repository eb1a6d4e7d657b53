#include "core/learn/learners/basis_matrix.h"

#include "core/base/parallel.h"

namespace assay::learn {

BasisMatrix::BasisMatrix(const Training& training, const Basis& basis)
    : training_(training), basis_(basis), width_(round_up(unknowns(), tile_columns)) {
  constexpr std::size_t most_cells = 20'000'000;
  const std::size_t kept_every = 1 + training.layout.rows.size() * width_ / most_cells;
  for (std::size_t fold = 0; fold < training.layout.folds.size(); ++fold) {
    const Range range = training.layout.folds[fold];
    for (std::size_t begin = range.begin; begin < range.end; begin += block_rows) {
      if (blocks_.size() % kept_every == 0) kept_.push_back(blocks_.size());
      blocks_.push_back({.range = {begin, std::min(begin + block_rows, range.end)}, .fold = fold});
    }
  }
  cells_.resize(kept_.size() * block_rows * width_);
  parallel_for(kept_.size(), [&](std::size_t index) {
    training.progress.check();
    Block& block = blocks_[kept_[index]];
    block.cells = &cells_[index * block_rows * width_];
    evaluate(block.range, block.cells);
  });
}

/// `cells` start as zeros.
void BasisMatrix::evaluate(Range range, float* cells) const {
  for (std::size_t i = 0; i < range.size(); ++i) {
    basis_.evaluate(training_.layout.rows[range.begin + i], {&cells[i * width_], basis_.size()});
    cells[i * width_ + basis_.size()] = 1;
  }
}

MatrixView BasisMatrix::view(const Block& block, Buffer<float>& spare) const {
  if (block.is_kept()) return {block.cells, block.range.size(), width_, width_};
  spare.assign(block.range.size() * width_, 0);
  evaluate(block.range, spare.data());
  return {spare.data(), block.range.size(), width_, width_};
}

/// Adds a block's products of one tile of functions with itself and all later ones.
void BasisMatrix::add_strip(const Block& block, std::size_t column, Buffer<float>& strip, double* sums) const {
  const std::size_t rows = block.range.size();
  strip.resize(rows * tile_columns);
  for (std::size_t i = 0; i < rows; ++i) {
    const float weight = training_.objective.weights()[block.range.begin + i];
    std::transform(&block.cells[i * width_ + column], &block.cells[i * width_ + column] + tile_columns,
                   &strip[i * tile_columns], [weight](float value) { return weight * value; });
  }
  const MatrixView later{&block.cells[column], unknowns() - column, rows, 1, width_};
  add_product(later, {strip.data(), rows, tile_columns, tile_columns}, sums + column * width_ + column, width_);
}

std::vector<SymmetricMatrix> BasisMatrix::products() const {
  // Each held-out fold is summed once, and so is all the rest, in the last part.
  const std::size_t boosters = training_.layout.boosters;
  const std::size_t rest = training_.layout.holds_out() ? boosters : 0;
  const std::size_t parts = std::min(rest + 1, training_.layout.folds.size());
  const std::size_t strips = width_ / tile_columns;
  std::vector<std::vector<double>> sums(parts);
  parallel_for(parts, [&](std::size_t part) {
    sums[part].resize(width_ * width_);
    parallel_for(strips, [&](std::size_t index) {
      Buffer<float> strip;
      for (const std::size_t kept : kept_) {
        training_.progress.check();
        const Block& block = blocks_[kept];
        if (std::min(block.fold, rest) == part) add_strip(block, index * tile_columns, strip, sums[part].data());
      }
    });
  });

  std::vector<SymmetricMatrix> matrices(boosters);
  parallel_for(boosters, [&](std::size_t booster) {
    SymmetricMatrix& matrix = matrices[booster] = SymmetricMatrix(unknowns());
    for (std::size_t part = 0; part < parts; ++part) {
      if (part == booster && part < rest) continue;
      for (std::size_t i = 0; i < matrix.size; ++i) {
        std::transform(matrix.row(i), matrix.row(i) + i + 1, &sums[part][i * width_], matrix.row(i), std::plus());
      }
    }
  });
  return matrices;
}

}  // namespace assay::learn
