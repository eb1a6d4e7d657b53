#pragma once

#include <span>
#include <vector>

namespace assay::selection {

/// Single-precision numbers, column by column. Zero at first.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns), cells_(rows * columns) {}

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  std::span<float> operator[](std::size_t column) { return {cells_.data() + column * rows_, rows_}; }
  std::span<const float> operator[](std::size_t column) const { return {cells_.data() + column * rows_, rows_}; }

  /// Pads `column` with zeros, or cuts it short.
  void append(std::span<const float> column);

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<float> cells_;
};

/// Over the length of `shorter`, summed in single precision for speed, and in the same order on every processor.
float dot(std::span<const float> shorter, std::span<const float> other);

/// Over the length of `sum`.
void add_scaled(std::span<float> sum, std::span<const float> term, float scale);

/// Leaves what is at right angles to every column of an orthonormal `basis`.
void remove_projections(std::span<float> vector, const Matrix& basis);

/// `numbers` less the mean of the first `training` of them, over their deviation there. Blanks become zero, and so
/// does a constant. No size of number overflows.
std::vector<float> standardised(std::span<const double> numbers, std::size_t training);

/// One for a blank, and zero for a number.
std::vector<double> blank_marks(std::span<const double> numbers);

}  // namespace assay::selection
