#include "core/learn/numeric/dense.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/base/vectorised.h"

namespace assay::learn {
namespace {

constexpr std::size_t float_lanes = 16;
constexpr std::size_t double_lanes = 8;
constexpr std::size_t tile_rows = 5;  // one for each booster

using Floats [[gnu::vector_size(64)]] = float;
using HalfFloats [[gnu::vector_size(32)]] = float;
using Doubles [[gnu::vector_size(64)]] = double;

/// Lays a vector over an array of its element, however that is aligned.
template <class Vector>
struct [[gnu::packed, gnu::may_alias]] Overlay {
  Vector lanes;
};

template <class Vector, class Element>
[[gnu::always_inline]] inline const Overlay<Vector>& at(const Element* first) {
  return *reinterpret_cast<const Overlay<Vector>*>(first);
}

[[gnu::always_inline]] inline float sum_of_lanes(const Floats& lanes) {
  const auto eight = __builtin_shufflevector(lanes, lanes, 0, 1, 2, 3, 4, 5, 6, 7) +
                     __builtin_shufflevector(lanes, lanes, 8, 9, 10, 11, 12, 13, 14, 15);
  const auto four =
      __builtin_shufflevector(eight, eight, 0, 1, 2, 3) + __builtin_shufflevector(eight, eight, 4, 5, 6, 7);
  return (four[0] + four[2]) + (four[1] + four[3]);
}

[[gnu::always_inline]] inline double sum_of_lanes(const Doubles& lanes) {
  return ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]));
}

[[gnu::always_inline]] inline void add_lanes(const Floats& lanes, double* sums) {
  auto* halves = reinterpret_cast<Overlay<Doubles>*>(sums);
  halves[0].lanes += __builtin_convertvector(__builtin_shufflevector(lanes, lanes, 0, 1, 2, 3, 4, 5, 6, 7), Doubles);
  halves[1].lanes +=
      __builtin_convertvector(__builtin_shufflevector(lanes, lanes, 8, 9, 10, 11, 12, 13, 14, 15), Doubles);
}

ASSAY_VECTORISED void subtract_multiple(double* from, const double* values, double multiple, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) from[i] -= multiple * values[i];
}

constexpr std::size_t rows_at_once = 4;

/// Each of a few rows times `shared`, which is then read once for all of them.
ASSAY_VECTORISED std::array<double, rows_at_once> dots_with(const std::array<double*, rows_at_once>& rows,
                                                            const double* shared, std::size_t count) {
  Doubles lanes[rows_at_once] = {};
  const std::size_t whole = count - count % double_lanes;
  for (std::size_t k = 0; k < whole; k += double_lanes) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < rows_at_once; ++i)
      lanes[i] += at<Doubles>(rows[i] + k).lanes * at<Doubles>(shared + k).lanes;
  }
  std::array<double, rows_at_once> sums;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < rows_at_once; ++i) sums[i] = sum_of_lanes(lanes[i]);
  for (std::size_t k = whole; k < count; ++k) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < rows_at_once; ++i) sums[i] += rows[i][k] * shared[k];
  }
  return sums;
}

/// The rows of a tile. One that overhangs the matrix repeats its last row, whose extra results are dropped.
template <std::size_t Count>
[[gnu::always_inline]] inline std::array<const float*, Count> rows_from(const MatrixView& matrix, std::size_t first) {
  std::array<const float*, Count> rows{};
  for (std::size_t i = 0; i < Count; ++i) {
    rows[i] = matrix.data + std::min(first + i, matrix.rows - 1) * matrix.row_step;
  }
  return rows;
}

}  // namespace

ASSAY_VECTORISED void add_product(const MatrixView& left, const MatrixView& right, double* sums, std::size_t row_step) {
  for (std::size_t column = 0; column < right.columns; column += tile_columns) {
    for (std::size_t row = 0; row < left.rows; row += tile_rows) {
      const auto factors = rows_from<tile_rows>(left, row);
      Floats tile[tile_rows][2] = {};
      for (std::size_t k = 0; k < left.columns; ++k) {
        const float* strip = right.data + k * right.row_step + column;
        __builtin_prefetch(strip + 2 * tile_columns);
        __builtin_prefetch(strip + 2 * tile_columns + float_lanes);
        for (std::size_t i = 0; i < tile_rows; ++i) {
          tile[i][0] += factors[i][k * left.column_step] * at<Floats>(strip).lanes;
          tile[i][1] += factors[i][k * left.column_step] * at<Floats>(strip + float_lanes).lanes;
        }
      }
      for (std::size_t i = 0; i < tile_rows; ++i) {
        if (row + i >= left.rows) continue;
        add_lanes(tile[i][0], sums + (row + i) * row_step + column);
        add_lanes(tile[i][1], sums + (row + i) * row_step + column + float_lanes);
      }
    }
  }
}

ASSAY_VECTORISED void multiply_by_transpose(const MatrixView& left, const MatrixView& right, float* products,
                                            std::size_t row_step) {
  constexpr std::size_t across = 3;
  for (std::size_t column = 0; column < right.rows; column += across) {
    const auto values = rows_from<across>(right, column);
    const auto coming = rows_from<across>(right, column + across);
    for (std::size_t row = 0; row < left.rows; row += tile_rows) {
      const auto factors = rows_from<tile_rows>(left, row);
      Floats tile[tile_rows * across] = {};
      for (std::size_t k = 0; k < left.columns; k += float_lanes) {
        for (const float* next : coming) __builtin_prefetch(next + k);
#pragma GCC unroll 16
        for (std::size_t i = 0; i < tile_rows * across; ++i) {
          tile[i] += at<Floats>(factors[i / across] + k).lanes * at<Floats>(values[i % across] + k).lanes;
        }
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < tile_rows * across; ++i) {
        if (row + i / across >= left.rows || column + i % across >= right.rows) continue;
        products[(row + i / across) * row_step + column + i % across] = sum_of_lanes(tile[i]);
      }
    }
  }
}

ASSAY_VECTORISED double dot(const double* a, const double* b, std::size_t count) {
  Doubles even = {};
  Doubles odd = {};
  std::size_t i = 0;
  for (; i + 2 * double_lanes <= count; i += 2 * double_lanes) {
    even += at<Doubles>(a + i).lanes * at<Doubles>(b + i).lanes;
    odd += at<Doubles>(a + i + double_lanes).lanes * at<Doubles>(b + i + double_lanes).lanes;
  }
  double sum = sum_of_lanes(even + odd);
  for (; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

ASSAY_VECTORISED double dot(const float* a, const float* b, std::size_t count) {
  Doubles lanes = {};
  std::size_t i = 0;
  for (; i + double_lanes <= count; i += double_lanes) {
    lanes += __builtin_convertvector(at<HalfFloats>(a + i).lanes, Doubles) *
             __builtin_convertvector(at<HalfFloats>(b + i).lanes, Doubles);
  }
  double sum = sum_of_lanes(lanes);
  for (; i < count; ++i) sum += static_cast<double>(a[i]) * b[i];
  return sum;
}

void factorise(SymmetricMatrix& matrix) {
  // A band of rows advances together, so that each earlier row is fetched once for all of them.
  constexpr std::size_t band = 16;
  constexpr double least_pivot = 1e-9;  // as a share of the diagonal
  for (std::size_t first = 0; first < matrix.size; first += band) {
    const std::size_t end = std::min(first + band, matrix.size);
    for (std::size_t column = 0; column < end; ++column) {
      double* earlier = matrix.row(column);
      if (column >= first) {
        const double pivot = earlier[column] - dot(earlier, earlier, column);
        earlier[column] = pivot > least_pivot * std::abs(earlier[column]) ? std::sqrt(pivot)
                                                                          : std::numeric_limits<double>::infinity();
      }
      for (std::size_t index = std::max(first, column + 1); index < end; index += rows_at_once) {
        std::array<double*, rows_at_once> rows;
        for (std::size_t i = 0; i < rows_at_once; ++i) rows[i] = matrix.row(std::min(index + i, end - 1));
        const std::array<double, rows_at_once> products = dots_with(rows, earlier, column);
        for (std::size_t i = 0; i < std::min(rows_at_once, end - index); ++i)
          rows[i][column] = (rows[i][column] - products[i]) / earlier[column];
      }
    }
  }
}

void solve_factorised(const SymmetricMatrix& factor, std::span<double> side) {
  for (std::size_t i = 0; i < factor.size; ++i) {
    side[i] = (side[i] - dot(factor.row(i), side.data(), i)) / factor.row(i)[i];
  }
  for (std::size_t i = factor.size; i-- > 0;) {
    side[i] /= factor.row(i)[i];
    subtract_multiple(side.data(), factor.row(i), side[i], i);
  }
}

}  // namespace assay::learn
