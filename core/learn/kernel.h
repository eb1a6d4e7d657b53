#pragma once

#include <span>
#include <vector>

#include "core/learn/features/features.h"

namespace assay::learn {

/// One input's part in the distance between a row and each landmark.
struct KernelAxis {
  std::uint32_t input = 0;
  bool category = false;
  float centre = 0;  ///< a number's place is stretch × asinh((number - centre) / spread), which draws long tails in
  float spread = 1;
  float stretch = 1;          ///< unequal levels are this far apart
  std::vector<float> places;  ///< each landmark's place, which for a category is its bin

  float place_of(Cell cell) const;
};

/// A weighted sum of Gaussian bumps, exp(-squared distance), around landmark rows.
struct Kernel {
  std::vector<KernelAxis> axes;              ///< never empty
  std::vector<std::vector<double>> weights;  ///< for each output and landmark

  /// Of the angle between each pair of axes, and zero for an axis with itself. Empty if all are at right angles.
  std::vector<float> cosines;

  std::size_t landmarks() const { return axes.front().places.size(); }

  /// On each axis, where `cell_of(input)` gives a row's cells.
  template <class CellOf>
  std::vector<float> places_of(CellOf cell_of) const {
    std::vector<float> places(axes.size());
    for (std::size_t i = 0; i < axes.size(); ++i) places[i] = axes[i].place_of(cell_of(axes[i].input));
    return places;
  }
  std::vector<float> places_of(const Features& features, Row row) const {
    return places_of([&](std::size_t input) { return features.cell(row, input); });
  }

  /// What it adds to an output's score, given the squared distances to the landmarks.
  double value(std::span<const float> distances, std::size_t output) const;
};

/// Squared distances to a kernel's landmarks. Even between slanted axes, one is a sum of a part for the landmark, a
/// part for each axis, and a cross term that is the same for all landmarks.
class KernelMetric {
 public:
  explicit KernelMetric(const Kernel& kernel);

  void measure(std::span<const float> places, std::span<float> distances) const;

  std::span<const float> landmark_parts() const { return landmark_parts_; }
  void add_axis_part(std::size_t axis, float place, std::span<float> distances) const;

  /// The other axes' places, projected on this one. Times each place, these add up to the cross term.
  float projection(std::size_t axis, std::span<const float> places) const;
  float cross_term(std::span<const float> places) const;

 private:
  const Kernel& kernel_;
  std::vector<float> projections_;  ///< by axis and landmark
  std::vector<float> landmark_parts_;
};

/// Turns squared distances into the heights of their bumps.
void distances_to_bumps(std::span<float> distances);

}  // namespace assay::learn
