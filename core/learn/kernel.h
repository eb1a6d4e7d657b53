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

  /// Adds this axis's share of the squared distance to each landmark.
  void add_distances(Cell cell, std::span<float> distances) const;
};

/// A weighted sum of Gaussian bumps, exp(-squared distance), around landmark rows.
struct Kernel {
  std::vector<KernelAxis> axes;              ///< never empty
  std::vector<std::vector<double>> weights;  ///< for each output and landmark

  std::size_t landmarks() const { return axes.front().places.size(); }

  /// What it adds to an output's score, given the sums of add_distances() over all axes.
  double value(std::span<const float> distances, std::size_t output) const;
};

/// Turns squared distances into the heights of their bumps.
void distances_to_bumps(std::span<float> distances);

}  // namespace assay::learn
