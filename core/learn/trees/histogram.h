#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/learn/features/bin_matrix.h"

namespace assay::learn {

/// A quantised gradient in the high half and Hessian in the low half. One addition sums both, and whole numbers give
/// the same sum in any order, so the threads cannot change a result.
using Packed = std::int64_t;

/// What the gradients' sizes, or the Hessians, of all the rows add up to. It leaves a bit spare for rounding.
inline constexpr double packed_total = 1 << 30;

constexpr Packed pack(std::int64_t gradient, std::int64_t hessian) { return gradient * (Packed{1} << 32) + hessian; }
constexpr std::int32_t gradient_of(Packed sum) { return static_cast<std::int32_t>(sum >> 32); }
constexpr std::int32_t hessian_of(Packed sum) { return static_cast<std::int32_t>(sum); }

/// The sums in every bin of every input.
using Histogram = std::vector<Packed>;

/// Where each input's bins start in a histogram, and then its size.
std::vector<std::uint32_t> histogram_offsets(const BinMatrix& bins);

void add_rows(Histogram& histogram, std::span<const std::uint32_t> offsets, const BinMatrix& bins,
              std::span<const Row> rows, const Packed* by_row);

void add_histogram(Histogram& histogram, const Histogram& other);
void subtract_histogram(Histogram& histogram, const Histogram& other);

}  // namespace assay::learn
