// Nyström features of a Gaussian kernel (Williams and Seeger 2001).

#include "core/learn/learners/kernel_basis.h"

#include <cmath>
#include <numeric>

#include "core/learn/sampling.h"

namespace assay::learn {
namespace {

constexpr std::size_t most_axes = 40;
constexpr std::size_t rows_for_scales = 2'000;

/// An axis along which two of `sample` are, on average, a squared distance of about 1 apart.
KernelAxis unit_axis(const Features& features, std::uint32_t input, std::span<const Row> sample) {
  KernelAxis axis{.input = input, .category = features.encoding().inputs[input].is_category()};
  std::vector<double> numbers;
  std::vector<double> shares(most_bins);
  for (const Row row : sample) {
    const Cell cell = features.cell(row, input);
    numbers.push_back(cell.number);
    shares[cell.bin] += 1 / static_cast<double>(sample.size());
  }
  if (axis.category) {
    // The floor keeps a rare level from lying far from everything.
    const double unequal = 1 - dot(shares.data(), shares.data(), shares.size());
    axis.stretch = static_cast<float>(1 / std::sqrt(std::max(unequal, 0.25)));
    return axis;
  }
  const Spread spread = median_and_deviation(numbers);
  axis.centre = static_cast<float>(spread.centre);
  axis.spread = static_cast<float>(std::max(3 * spread.scale, 1e-9));
  for (double& number : numbers) number = axis.place_of({.number = static_cast<float>(number)});
  axis.stretch = static_cast<float>(1 / (std::numbers::sqrt2 * std::max(mean_and_deviation(numbers).scale, 0.1)));
  return axis;
}

KernelFrame with_landmarks(KernelFrame frame, double gamma, const Features& features, std::span<const Row> landmarks) {
  for (KernelAxis& axis : frame.kernel.axes) {
    axis.stretch *= static_cast<float>(std::sqrt(gamma));
    for (const Row row : landmarks) axis.places.push_back(axis.place_of(features.cell(row, axis.input)));
  }
  return frame;
}

}  // namespace

std::optional<KernelFrame> frame_by_importance(const Training& training, std::span<const double> importance,
                                               double focus) {
  // Bumps rise and fall, so they keep off the inputs that must not.
  Rows places = by_importance(importance);
  std::erase_if(places, [&](Row place) { return training.monotone[place] != 0 || importance[place] <= 0; });
  if (places.empty()) return std::nullopt;
  places.resize(std::min(places.size(), most_axes));

  KernelFrame frame;
  for (const Row place : places) frame.shares.push_back(std::pow(importance[place], focus));
  const double total = std::accumulate(frame.shares.begin(), frame.shares.end(), 0.0);
  const Rows sample = spread_sample(training.layout.rows, rows_for_scales);
  for (std::size_t i = 0; i < places.size(); ++i) {
    frame.shares[i] /= total;
    KernelAxis& axis = frame.kernel.axes.emplace_back(unit_axis(training.features, training.inputs[places[i]], sample));
    axis.stretch *= static_cast<float>(std::sqrt(frame.shares[i]));
  }
  return frame;
}

KernelBasis::KernelBasis(const Training& training, KernelFrame frame, const KernelPlan& plan, Random random)
    : features_(training.features),
      landmarks_(spread_sample(training.layout.rows, plan.landmarks, random)),
      frame_(with_landmarks(std::move(frame), plan.gamma, features_, landmarks_)),
      metric_(frame_.kernel),
      jitter_(1e-4 * std::sqrt(static_cast<double>(training.layout.rows.size()))) {}

void KernelBasis::evaluate(Row row, std::span<float> values) const {
  metric_.measure(kernel().places_of(features_, row), values);
  distances_to_bumps(values);
}

/// The kernel among the landmarks, which makes this the Nyström approximation of a kernel machine.
void KernelBasis::add_penalty(double strength, SymmetricMatrix& matrix) const {
  std::vector<float> bumps(size());
  for (std::size_t i = 0; i < size(); ++i) {
    evaluate(landmarks_[i], bumps);
    for (std::size_t j = 0; j <= i; ++j) matrix.row(i)[j] += strength * bumps[j];
    matrix.row(i)[i] += jitter_;
  }
}

void KernelBasis::store(const BasisFit& fit, Ensemble& ensemble, std::span<double> gains) const {
  ensemble.kernels.emplace_back(kernel()).weights = fit.weights;
  for (std::size_t i = 0; i < frame_.shares.size(); ++i) gains[kernel().axes[i].input] += fit.gain * frame_.shares[i];
}

}  // namespace assay::learn
