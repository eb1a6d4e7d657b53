#pragma once

#include <span>
#include <vector>

#include "core/learn/features/encoding.h"
#include "core/learn/numeric/buffer.h"

namespace assay::learn {

/// What a tree needs to know of an input.
struct InputShape {
  std::uint32_t bins = 0;
  bool category = false;
};

/// Binned rows, kept twice: histograms read them row by row, and splits read them input by input.
class BinMatrix {
 public:
  BinMatrix() = default;

  /// `by_input` holds every row of the first input, then of the second, and so on.
  BinMatrix(std::vector<InputShape> shapes, std::size_t rows, Buffer<Bin> by_input);

  std::size_t rows() const { return rows_; }
  std::size_t width() const { return shapes_.size(); }
  const std::vector<InputShape>& shapes() const { return shapes_; }

  /// Rows are this many bytes apart: the width, padded with zeros to a multiple of eight.
  std::size_t stride() const { return (width() + 7) / 8 * 8; }
  const Bin* row(std::size_t row) const { return by_row_.data() + row * stride(); }
  const Bin* input(std::size_t place) const { return by_input_.data() + place * rows_; }

  BinMatrix take(std::span<const Row> rows, std::span<const std::uint32_t> places) const;

 private:
  std::vector<InputShape> shapes_;
  std::size_t rows_ = 0;
  Buffer<Bin> by_input_;
  Buffer<Bin> by_row_;
};

}  // namespace assay::learn
