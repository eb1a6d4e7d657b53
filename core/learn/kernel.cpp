#include "core/learn/kernel.h"

#include <array>
#include <cmath>

#include "core/base/vectorised.h"
#include "core/learn/numeric/dense.h"
#include "core/learn/numeric/vector_math.h"

namespace assay::learn {
namespace {

ASSAY_VECTORISED void add_squared_gaps(const float* places, float place, float* distances, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) distances[i] += (places[i] - place) * (places[i] - place);
}

ASSAY_VECTORISED void add_mismatches(const float* places, float place, float cost, float* distances,
                                     std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) distances[i] += places[i] == place ? 0 : cost;
}

ASSAY_VECTORISED double sum_of_bumps(const float* distances, const double* weights, std::size_t count) {
  std::array<double, 256> bumps;
  double sum = 0;
  for (std::size_t first = 0; first < count; first += bumps.size()) {
    const std::size_t batch = std::min(bumps.size(), count - first);
    for (std::size_t i = 0; i < batch; ++i) bumps[i] = fast_exp(-distances[first + i]);
    sum += dot(bumps.data(), weights + first, batch);
  }
  return sum;
}

}  // namespace

float KernelAxis::place_of(Cell cell) const {
  if (category) return cell.bin;
  const float gap = (cell.number - centre) / spread;
  const float size = std::min(std::abs(gap), 1e12F);
  return stretch * std::copysign(fast_log(size + std::sqrt(size * size + 1)), gap);
}

void KernelAxis::add_distances(Cell cell, std::span<float> distances) const {
  if (category) {
    add_mismatches(places.data(), place_of(cell), stretch * stretch, distances.data(), places.size());
  } else {
    add_squared_gaps(places.data(), place_of(cell), distances.data(), places.size());
  }
}

double Kernel::value(std::span<const float> distances, std::size_t output) const {
  return sum_of_bumps(distances.data(), weights[output].data(), landmarks());
}

ASSAY_VECTORISED void distances_to_bumps(std::span<float> distances) {
  for (float& distance : distances) distance = fast_exp(-distance);
}

}  // namespace assay::learn
