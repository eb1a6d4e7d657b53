#pragma once

#include <span>
#include <vector>

/// Products of dense matrices, vectorised for the processor that runs them. Sums keep one order everywhere.
namespace assay::learn {

/// The products work on tiles of this many columns: pad a matrix with zeros to whole ones.
inline constexpr std::size_t tile_columns = 32;

constexpr std::size_t round_up(std::size_t count, std::size_t step) { return (count + step - 1) / step * step; }

/// A matrix that is stored elsewhere. Swapping the two steps transposes it.
struct MatrixView {
  const float* data = nullptr;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t row_step = 0;
  std::size_t column_step = 1;
};

/// Adds left × right to `sums`, whose rows are `row_step` apart.
/// Right's columns are whole tiles, with a step of 1.
void add_product(const MatrixView& left, const MatrixView& right, double* sums, std::size_t row_step);

/// Sets `products`, whose rows are `row_step` apart, to left × rightᵀ.
/// The columns of both are whole tiles, with a step of 1.
void multiply_by_transpose(const MatrixView& left, const MatrixView& right, float* products, std::size_t row_step);

double dot(const double* a, const double* b, std::size_t count);
double dot(const float* a, const float* b, std::size_t count);

/// The lower triangle of a symmetric positive-definite matrix.
struct SymmetricMatrix {
  explicit SymmetricMatrix(std::size_t rows = 0) : size(rows), cells(rows * (rows + 1) / 2) {}

  double* row(std::size_t index) { return cells.data() + index * (index + 1) / 2; }
  const double* row(std::size_t index) const { return cells.data() + index * (index + 1) / 2; }

  std::size_t size;
  std::vector<double> cells;
};

/// Replaces a matrix by its Cholesky factor. An unknown that rounding has left undetermined will be solved as zero.
void factorise(SymmetricMatrix& matrix);

/// Replaces the right-hand side by the solution.
void solve_factorised(const SymmetricMatrix& factor, std::span<double> side);

}  // namespace assay::learn
