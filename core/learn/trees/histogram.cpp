#include "core/learn/trees/histogram.h"

#include <algorithm>

#include "core/base/vectorised.h"

namespace assay::learn {

std::vector<std::uint32_t> histogram_offsets(const BinMatrix& bins) {
  std::vector<std::uint32_t> offsets = {0};
  for (const InputShape& shape : bins.shapes()) offsets.push_back(offsets.back() + shape.bins);
  return offsets;
}

void add_rows(Histogram& histogram, std::span<const std::uint32_t> offsets, const BinMatrix& bins,
              std::span<const Row> rows, const Packed* by_row) {
  constexpr std::size_t look_ahead = 32;
  const std::size_t width = bins.width();
  const std::size_t stride = bins.stride();
  const Bin* first_row = bins.row(0);
  Packed* sums = histogram.data();
  const auto prefetch = [&](Row row) __attribute__((always_inline)) {
    __builtin_prefetch(first_row + row * stride);
    __builtin_prefetch(first_row + row * stride + width - 1);
    __builtin_prefetch(by_row + row);
  };
  for (std::size_t i = 0; i < std::min(look_ahead, rows.size()); ++i) prefetch(rows[i]);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i + look_ahead < rows.size()) prefetch(rows[i + look_ahead]);
    const Bin* row = first_row + rows[i] * stride;
    const Packed value = by_row[rows[i]];
#pragma GCC unroll 4
    for (std::size_t input = 0; input < width; ++input) sums[offsets[input] + row[input]] += value;
  }
}

ASSAY_VECTORISED void add_histogram(Histogram& histogram, const Histogram& other) {
  std::transform(histogram.begin(), histogram.end(), other.begin(), histogram.begin(), std::plus());
}

ASSAY_VECTORISED void subtract_histogram(Histogram& histogram, const Histogram& other) {
  std::transform(histogram.begin(), histogram.end(), other.begin(), histogram.begin(), std::minus());
}

}  // namespace assay::learn
