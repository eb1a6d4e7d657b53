// The metric is the square root of a kernel fit's average gradient outer product (Radhakrishnan and others 2024).

#include "core/learn/learners/slanted_frame.h"

#include <cmath>

#include "core/learn/learners/pilot_kernel.h"
#include "core/learn/sampling.h"
#include "core/numeric/matrix_root.h"

namespace assay::learn {
namespace {

ScoreMatrix first_gradients(const Training& pilot) {
  const Objective& objective = pilot.objective;
  ScoreMatrix gradients(objective.outputs(), pilot.layout.rows.size());
  ScoreMatrix hessians = gradients;
  objective.set_derivatives(objective.baseline_scores(), {}, gradients, hessians);
  return gradients;
}

/// The axes as they were before each was given its share.
Kernel unit_axes(const KernelFrame& frame) {
  Kernel units = frame.kernel;
  for (std::size_t i = 0; i < units.axes.size(); ++i) {
    units.axes[i].stretch /= static_cast<float>(std::sqrt(frame.shares[i]));
  }
  return units;
}

/// Of the gaps between two rows, on average.
AxisMatrix gap_products(const Training& pilot, const Kernel& units) {
  const Rows rows = spread_sample(pilot.layout.rows, 1'000);
  AxisMatrix products(units.axes.size() * units.axes.size());
  std::vector<double> gaps(units.axes.size());
  Random random(pilot.seed);
  for (const Row row : rows) {
    const std::vector<float> one = units.places_of(pilot.features, row);
    const std::vector<float> other = units.places_of(pilot.features, rows[random.below(rows.size())]);
    for (std::size_t axis = 0; axis < gaps.size(); ++axis) {
      if (!units.axes[axis].category) gaps[axis] = one[axis] - other[axis];
    }
    add_outer_product(gaps, products);
  }
  for (double& product : products) product /= static_cast<double>(rows.size());
  return products;
}

/// The numbers keep their joint share of the distance. Nothing if there are no slopes to follow.
std::optional<KernelFrame> along_slopes(KernelFrame frame, const AxisMatrix& slopes, const AxisMatrix& gaps) {
  const Kernel units = unit_axes(frame);
  const std::size_t axes = units.axes.size();
  Rows numbers = all_rows(axes);
  std::erase_if(numbers, [&](Row axis) { return units.axes[axis].category; });
  double share = 0;
  double steepness = 0;
  for (const Row axis : numbers) {
    share += frame.shares[axis];
    steepness += slopes[axis * axes + axis];
  }
  const AxisMatrix metric = numeric::symmetric_root(slopes, axes);
  const double scale = share / dot(metric.data(), gaps.data(), metric.size());
  if (!std::isfinite(scale) || scale <= 0) return std::nullopt;

  frame.kernel.cosines.assign(axes * axes, 0);
  for (const Row axis : numbers) {
    const double own = metric[axis * axes + axis];
    frame.shares[axis] = share * slopes[axis * axes + axis] / steepness;
    frame.kernel.axes[axis].stretch = units.axes[axis].stretch * static_cast<float>(std::sqrt(scale * own));
    for (const Row other : numbers) {
      const double lengths = std::sqrt(own * metric[other * axes + other]);
      if (other == axis || lengths == 0) continue;
      frame.kernel.cosines[axis * axes + other] = static_cast<float>(metric[axis * axes + other] / lengths);
    }
  }
  return frame;
}

bool is_clearly_lower(std::span<const double> errors, std::span<const double> others) {
  std::vector<double> savings(errors.size());
  std::ranges::transform(others, errors, savings.begin(), std::minus());
  const Spread spread = mean_and_deviation(savings);
  return spread.centre > spread.scale / std::sqrt(static_cast<double>(savings.size()));
}

}  // namespace

std::optional<KernelFrame> slanted_frame(const Training& pilot, const KernelFrame& frame) {
  constexpr int most_turns = 4;
  constexpr std::size_t fewest_judges = 20;
  if (pilot.layout.held_out(0).size() < fewest_judges ||
      std::ranges::count(frame.kernel.axes, false, &KernelAxis::category) < 2) {
    return std::nullopt;
  }
  const ScoreMatrix gradients = first_gradients(pilot);
  const Kernel units = unit_axes(frame);
  const AxisMatrix gaps = gap_products(pilot, units);

  auto fit = std::make_unique<PilotKernel>(pilot, gradients, frame);
  const std::vector<double> first_errors = fit->squared_errors();
  std::vector<double> best_errors = first_errors;
  std::optional<KernelFrame> best;
  for (int turn = 0; turn < most_turns; ++turn) {
    std::optional<KernelFrame> next = along_slopes(frame, fit->slope_products(units), gaps);
    if (!next) break;
    fit = std::make_unique<PilotKernel>(pilot, gradients, *next);
    std::vector<double> errors = fit->squared_errors();
    if (!(mean(errors) < mean(best_errors))) break;
    best_errors = std::move(errors);
    best = std::move(next);
  }
  return is_clearly_lower(best_errors, first_errors) ? best : std::nullopt;
}

}  // namespace assay::learn
