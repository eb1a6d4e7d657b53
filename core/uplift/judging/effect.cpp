#include "core/uplift/judging/effect.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace assay::uplift {
namespace {

struct ArmMean {
  double weight = 0;
  double mean = 0;
  std::uint32_t rows = 0;
};

/// The control's, then the treatment's.
using ArmMeans = std::array<ArmMean, 2>;

/// How far each arm's mean may be off, at 95%: the control's, then the treatment's.
struct Margins {
  std::array<double, 2> below = {blank, blank};
  std::array<double, 2> above = {blank, blank};
  double covariance = 0;  ///< on the scale of a product of margins
};

Margins wilson_margins(const ArmMeans& arms) {
  Margins margins;
  for (const std::size_t arm : {0, 1}) {
    const Estimate rate = rate_interval(arms[arm].mean * arms[arm].weight, arms[arm].weight);
    margins.below[arm] = rate.value - rate.low;
    margins.above[arm] = rate.high - rate.value;
  }
  return margins;
}

/// How far independent units pull the two means.
class Pulls {
 public:
  /// `leverage` is the row's share of its arm's weight.
  void add(bool treated, double leverage, double residual) {
    open_[treated] += leverage * residual;
    leverage_[treated] += leverage;
  }

  void close_unit() {
    for (const std::size_t arm : {0, 1}) {
      // A unit draws its arm's mean towards itself, which hides some of its pull.
      open_[arm] /= std::sqrt(1 - leverage_[arm]);
      squares_[arm] += open_[arm] * open_[arm];
      concentration_[arm] += leverage_[arm] * leverage_[arm];
      units_[arm] += leverage_[arm] > 0;
    }
    product_ += open_[0] * open_[1];
    ++all_units_;
    open_ = leverage_ = {};
  }

  Margins margins() const {
    const double variance = squares_[0] + squares_[1] - 2 * product_;
    if (units_[0] < 2 || units_[1] < 2 || !(variance > 0) || std::isinf(variance)) return {};
    double inverse_freedom = 0;
    for (const std::size_t arm : {0, 1})
      inverse_freedom += std::pow(squares_[arm] / (squares_[0] + squares_[1]), 2) / (1 / concentration_[arm] - 1);
    const double t = t_95(std::clamp(1 / inverse_freedom, 1.0, all_units_ - 1));
    const std::array each = {t * std::sqrt(squares_[0]), t * std::sqrt(squares_[1])};
    return {each, each, t * t * product_};
  }

 private:
  std::array<double, 2> open_ = {};
  std::array<double, 2> leverage_ = {};
  std::array<double, 2> squares_ = {};
  std::array<double, 2> concentration_ = {};  ///< one over the number of equal units that the arm is worth
  std::array<double, 2> units_ = {};
  double all_units_ = 0;
  double product_ = 0;
};

Margins welch_margins(const Sample& sample, std::span<const std::uint32_t> places, const ArmMeans& arms) {
  const bool clustered = !sample.clusters.empty();
  Places by_cluster;
  if (clustered) {
    by_cluster.assign(places.begin(), places.end());
    std::ranges::stable_sort(by_cluster, {}, [&](std::uint32_t place) { return sample.clusters[place]; });
    places = by_cluster;
  }
  Pulls pulls;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::uint32_t place = places[i];
    const ArmMean& arm = arms[sample.treated[place]];
    pulls.add(sample.treated[place], sample.weight(place) / arm.weight, sample.outcomes[place] - arm.mean);
    const bool continues =
        clustered && i + 1 < places.size() && sample.clusters[places[i + 1]] == sample.clusters[place];
    if (!continues) pulls.close_unit();
  }
  return pulls.margins();
}

ArmMeans means_among(const Sample& sample, std::span<const std::uint32_t> places) {
  ArmMeans arms;
  for (const std::uint32_t place : places) {
    ArmMean& arm = arms[sample.treated[place]];
    arm.weight += sample.weight(place);
    arm.mean += sample.weight(place) * sample.outcomes[place];
    ++arm.rows;
  }
  for (ArmMean& arm : arms) arm.mean = arm.rows > 0 ? arm.mean / arm.weight : blank;
  return arms;
}

Margins margins_among(const Sample& sample, std::span<const std::uint32_t> places, const ArmMeans& arms) {
  if (arms[0].rows == 0 || arms[1].rows == 0) return {};
  const bool plain_rates = sample.binary && sample.weights.empty() && sample.clusters.empty();
  return plain_rates ? wilson_margins(arms) : welch_margins(sample, places, arms);
}

}  // namespace

GroupEffect effect_among(const Sample& sample, std::span<const std::uint32_t> places) {
  const ArmMeans arms = means_among(sample, places);
  const Margins margins = margins_among(sample, places, arms);
  const double effect = arms[1].mean - arms[0].mean;
  const auto combined = [&](double one, double other) {
    return std::sqrt(one * one + other * other - 2 * margins.covariance);
  };
  return {.effect = {effect, effect - combined(margins.below[1], margins.above[0]),
                     effect + combined(margins.above[1], margins.below[0])},
          .treated = arms[1].rows,
          .control = arms[0].rows,
          .treated_mean = arms[1].mean,
          .control_mean = arms[0].mean};
}

GroupEffect effect_in(const Sample& sample) { return effect_among(sample, all_rows(sample.size())); }

Estimate lift_in(const Sample& sample, double widening) {
  const Places places = all_rows(sample.size());
  const ArmMeans arms = means_among(sample, places);
  const Margins margins = margins_among(sample, places, arms);
  const double control = arms[0].mean;
  const double treated = arms[1].mean;
  if (!(control > 0)) return {};
  // The ratios r at which treated − r × control reaches the edge of its own interval.
  const auto bound = [&](double treated_margin, double control_margin, double side) {
    const double a = control * control - std::pow(widening * control_margin, 2);
    const double b = treated * control - widening * widening * margins.covariance;
    const double c = treated * treated - std::pow(widening * treated_margin, 2);
    const double root = b * b - a * c;
    if (!(root >= 0) || (side > 0 && a <= 0)) return blank;
    return (a > 0 ? (b + side * std::sqrt(root)) / a : c / (b + std::sqrt(root))) - 1;
  };
  const Estimate lift = {treated / control - 1, bound(margins.below[1], margins.above[0], -1),
                         bound(margins.above[1], margins.below[0], 1)};
  return std::isfinite(lift.low) && std::isfinite(lift.high) ? lift : Estimate{lift.value};
}

}  // namespace assay::uplift
