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

ASSAY_VECTORISED void add_slanted_gaps(const float* places, const float* projections, float place, float* distances,
                                       std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    distances[i] += (places[i] - place) * (places[i] - place) - 2 * place * projections[i];
  }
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

double Kernel::value(std::span<const float> distances, std::size_t output) const {
  return sum_of_bumps(distances.data(), weights[output].data(), landmarks());
}

KernelMetric::KernelMetric(const Kernel& kernel) : kernel_(kernel), landmark_parts_(kernel.landmarks()) {
  if (kernel.cosines.empty()) return;
  const std::size_t landmarks = kernel.landmarks();
  projections_.resize(kernel.axes.size() * landmarks);
  std::vector<float> places(kernel.axes.size());
  for (std::size_t landmark = 0; landmark < landmarks; ++landmark) {
    for (std::size_t axis = 0; axis < places.size(); ++axis) places[axis] = kernel.axes[axis].places[landmark];
    for (std::size_t axis = 0; axis < places.size(); ++axis) {
      landmark_parts_[landmark] +=
          places[axis] * (projections_[axis * landmarks + landmark] = projection(axis, places));
    }
  }
}

void KernelMetric::measure(std::span<const float> places, std::span<float> distances) const {
  std::ranges::transform(landmark_parts_, distances.begin(),
                         [cross = cross_term(places)](float own) { return own + cross; });
  for (std::size_t axis = 0; axis < places.size(); ++axis) add_axis_part(axis, places[axis], distances);
}

void KernelMetric::add_axis_part(std::size_t axis, float place, std::span<float> distances) const {
  const KernelAxis& own = kernel_.axes[axis];
  const std::size_t count = own.places.size();
  if (own.category) {
    add_mismatches(own.places.data(), place, own.stretch * own.stretch, distances.data(), count);
  } else if (projections_.empty()) {
    add_squared_gaps(own.places.data(), place, distances.data(), count);
  } else {
    add_slanted_gaps(own.places.data(), &projections_[axis * count], place, distances.data(), count);
  }
}

float KernelMetric::projection(std::size_t axis, std::span<const float> places) const {
  if (kernel_.cosines.empty()) return 0;
  return static_cast<float>(dot(&kernel_.cosines[axis * places.size()], places.data(), places.size()));
}

float KernelMetric::cross_term(std::span<const float> places) const {
  float sum = 0;
  for (std::size_t axis = 0; axis < places.size(); ++axis) sum += places[axis] * projection(axis, places);
  return sum;
}

ASSAY_VECTORISED void distances_to_bumps(std::span<float> distances) {
  for (float& distance : distances) distance = fast_exp(-distance);
}

}  // namespace assay::learn
