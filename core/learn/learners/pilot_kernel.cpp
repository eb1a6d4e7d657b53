#include "core/learn/learners/pilot_kernel.h"

#include <algorithm>

namespace assay::learn {
namespace {

/// With the constant, the landmarks fill whole tiles.
constexpr KernelPlan pilot_plan{.ridge = {.penalty = 0.1}, .landmarks = 7 * tile_columns - 1, .gamma = 1};

}  // namespace

void add_outer_product(std::span<const double> vector, AxisMatrix& sums) {
  for (std::size_t i = 0; i < vector.size(); ++i) {
    for (std::size_t k = 0; k < vector.size(); ++k) sums[i * vector.size() + k] += vector[i] * vector[k];
  }
}

PilotKernel::PilotKernel(const Training& pilot, const ScoreMatrix& gradients, const KernelFrame& frame)
    : pilot_(pilot),
      gradients_(gradients),
      equations_(pilot, std::make_unique<KernelBasis>(pilot, frame, pilot_plan, Random(pilot.seed)),
                 pilot_plan.ridge.penalty) {
  const std::size_t outputs = pilot.objective.outputs();
  const std::size_t width = equations_.design.width();
  std::vector<double> sides(outputs * width);
  for (const BasisMatrix::Block& block : equations_.design.blocks()) {
    if (block.fold == 0) continue;
    add_product({&gradients.of(0)[block.range.begin], outputs, block.range.size(), pilot.layout.rows.size()},
                {block.cells, block.range.size(), width, width}, sides.data(), width);
  }
  for (std::size_t output = 0; output < outputs; ++output) {
    const std::span<double> side = std::span(sides).subspan(output * width, equations_.design.unknowns());
    equations_.systems[0].solve(side, {}, pilot.progress);
  }
  weights_.assign(sides.begin(), sides.end());
}

std::vector<double> PilotKernel::squared_errors() const {
  const std::size_t width = equations_.design.width();
  std::vector<double> errors;
  for (const BasisMatrix::Block& block : equations_.design.blocks()) {
    for (std::size_t i = 0; block.fold == 0 && i < block.range.size(); ++i) {
      const double weight = pilot_.objective.weights()[block.range.begin + i];
      double& sum = errors.emplace_back();
      for (std::size_t output = 0; output < pilot_.objective.outputs(); ++output) {
        const double error = gradients_.of(output)[block.range.begin + i] / weight -
                             dot(&block.cells[i * width], &weights_[output * width], width);
        sum += weight * error * error;
      }
    }
  }
  return errors;
}

/// The rows take turns at the outputs, so that many classes cost no more than one.
AxisMatrix PilotKernel::slope_products(const Kernel& units) const {
  const Kernel& kernel = dynamic_cast<const KernelBasis&>(*equations_.basis).kernel();
  const KernelMetric metric(kernel);
  const std::size_t width = equations_.design.width();
  const std::size_t axes = kernel.axes.size();
  AxisMatrix products(axes * axes);
  std::vector<float> heights(kernel.landmarks());
  std::vector<float> gaps(axes);  // from the landmarks, weighted by the heights of their bumps
  std::vector<double> slopes(axes);
  const std::vector<float> ones(heights.size(), 1);
  for (const BasisMatrix::Block& block : equations_.design.blocks()) {
    for (std::size_t i = 0; block.fold != 0 && i < block.range.size(); ++i) {
      const std::size_t position = block.range.begin + i;
      const float* weights = &weights_[position % pilot_.objective.outputs() * width];
      std::transform(weights, weights + heights.size(), &block.cells[i * width], heights.begin(), std::multiplies());
      const double height = dot(heights.data(), ones.data(), heights.size());
      const std::vector<float> places = kernel.places_of(pilot_.features, pilot_.layout.rows[position]);
      for (std::size_t axis = 0; axis < axes; ++axis) {
        if (kernel.axes[axis].category) continue;
        const double landmarks = dot(heights.data(), kernel.axes[axis].places.data(), heights.size());
        gaps[axis] = static_cast<float>(height * places[axis] - landmarks);
      }
      for (std::size_t axis = 0; axis < axes; ++axis) {
        const float stretch = kernel.axes[axis].stretch / units.axes[axis].stretch;
        slopes[axis] = stretch * (gaps[axis] + metric.projection(axis, gaps));
      }
      add_outer_product(slopes, products);
    }
  }
  return products;
}

}  // namespace assay::learn
