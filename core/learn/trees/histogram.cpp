#include "core/learn/trees/histogram.h"

#include <algorithm>

#include "core/base/vectorised.h"

namespace assay::learn {

std::vector<std::uint32_t> histogram_offsets(const BinMatrix& bins) {
  std::vector<std::uint32_t> offsets = {0};
  for (const InputShape& shape : bins.shapes()) offsets.push_back(offsets.back() + shape.bins);
  return offsets;
}

namespace {

/// Over some of the inputs, which start at `first_input`.
void add_to_inputs(Packed* sums, std::span<const std::uint32_t> offsets, const BinMatrix& bins, std::size_t first_input,
                   std::span<const Row> rows, const Packed* by_row) {
  constexpr std::size_t look_ahead = 32;
  const std::size_t width = offsets.size();
  const std::size_t stride = bins.stride();
  const Bin* first_row = bins.row(0) + first_input;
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

}  // namespace

void add_rows(Histogram& histogram, std::span<const std::uint32_t> offsets, const BinMatrix& bins,
              std::span<const Row> rows, const Packed* by_row) {
  // Many rows of a wide table go through a few inputs at a time, whose sums then stay in the nearest cache.
  constexpr std::size_t cached_inputs = 16;
  constexpr std::size_t rows_at_once = 4'096;
  const bool is_wide = bins.width() > 2 * cached_inputs && rows.size() >= 100;
  const std::size_t step = is_wide ? cached_inputs : bins.width();
  for (std::size_t first = 0; first < rows.size(); first += rows_at_once) {
    const std::span<const Row> batch = rows.subspan(first, std::min(rows_at_once, rows.size() - first));
    for (std::size_t input = 0; input < bins.width(); input += step) {
      add_to_inputs(histogram.data(), offsets.subspan(input, std::min(step, bins.width() - input)), bins, input, batch,
                    by_row);
    }
  }
}

ASSAY_VECTORISED void add_histogram(Histogram& histogram, const Histogram& other) {
  std::transform(histogram.begin(), histogram.end(), other.begin(), histogram.begin(), std::plus());
}

ASSAY_VECTORISED void subtract_histogram(Histogram& histogram, const Histogram& other) {
  std::transform(histogram.begin(), histogram.end(), other.begin(), histogram.begin(), std::minus());
}

}  // namespace assay::learn
