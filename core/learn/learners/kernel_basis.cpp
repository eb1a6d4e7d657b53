// Nyström features of a Gaussian kernel (Williams and Seeger 2001).

#include <cmath>
#include <numeric>

#include "core/learn/learners/basis.h"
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

class KernelBasis final : public Basis {
 public:
  KernelBasis(const Training& training, std::vector<KernelAxis> axes, std::vector<double> shares, Rows landmarks)
      : features_(training.features),
        axes_(std::move(axes)),
        shares_(std::move(shares)),
        landmarks_(std::move(landmarks)),
        jitter_(1e-4 * std::sqrt(static_cast<double>(training.layout.rows.size()))) {
    for (KernelAxis& axis : axes_) {
      for (const Row row : landmarks_) axis.places.push_back(axis.place_of(features_.cell(row, axis.input)));
    }
  }

  std::size_t size() const override { return landmarks_.size(); }

  void evaluate(Row row, std::span<float> values) const override {
    for (const KernelAxis& axis : axes_) axis.add_distances(features_.cell(row, axis.input), values);
    distances_to_bumps(values);
  }

  /// The kernel among the landmarks, which makes this the Nyström approximation of a kernel machine.
  void add_penalty(double strength, SymmetricMatrix& matrix) const override {
    std::vector<float> bumps;
    for (std::size_t i = 0; i < size(); ++i) {
      bumps.assign(size(), 0);
      evaluate(landmarks_[i], bumps);
      for (std::size_t j = 0; j <= i; ++j) matrix.row(i)[j] += strength * bumps[j];
      matrix.row(i)[i] += jitter_;
    }
  }

  std::vector<int> signs() const override { return {}; }

  void store(const BasisFit& fit, Ensemble& ensemble, std::span<double> gains) const override {
    ensemble.kernels.push_back({axes_, fit.weights});
    for (std::size_t i = 0; i < axes_.size(); ++i) gains[axes_[i].input] += fit.gain * shares_[i];
  }

 private:
  const Features& features_;
  std::vector<KernelAxis> axes_;
  std::vector<double> shares_;  ///< of the distance, for each axis
  Rows landmarks_;
  double jitter_;  ///< outweighs the rounding of sums in single precision
};

}  // namespace

std::unique_ptr<Basis> kernel_basis(const Training& training, const KernelPlan& plan,
                                    std::span<const double> importance, Random random) {
  // Bumps rise and fall, so they keep off the inputs that must not.
  Rows places = by_importance(importance);
  std::erase_if(places, [&](Row place) { return training.monotone[place] != 0 || importance[place] <= 0; });
  if (places.empty()) return nullptr;
  places.resize(std::min(places.size(), most_axes));

  std::vector<double> shares;
  for (const Row place : places) shares.push_back(std::pow(importance[place], plan.focus));
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  const Rows sample = spread_sample(training.layout.rows, rows_for_scales);
  std::vector<KernelAxis> axes;
  for (std::size_t i = 0; i < places.size(); ++i) {
    shares[i] /= total;
    axes.push_back(unit_axis(training.features, training.inputs[places[i]], sample));
    axes.back().stretch *= static_cast<float>(std::sqrt(plan.gamma * shares[i]));
  }
  return std::make_unique<KernelBasis>(training, std::move(axes), std::move(shares),
                                       spread_sample(training.layout.rows, plan.landmarks, random));
}

}  // namespace assay::learn
