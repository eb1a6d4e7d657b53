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

Estimate newcombe_interval(const ArmMeans& arms) {
  const Estimate control = rate_interval(arms[0].mean * arms[0].weight, arms[0].weight);
  const Estimate treated = rate_interval(arms[1].mean * arms[1].weight, arms[1].weight);
  const double effect = arms[1].mean - arms[0].mean;
  return {effect, effect - std::hypot(treated.value - treated.low, control.high - control.value),
          effect + std::hypot(treated.high - treated.value, control.value - control.low)};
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

  Estimate interval(double effect) const {
    const double variance = squares_[0] + squares_[1] - 2 * product_;
    if (units_[0] < 2 || units_[1] < 2 || !(variance > 0) || std::isinf(variance)) return {effect};
    double inverse_freedom = 0;
    for (const std::size_t arm : {0, 1})
      inverse_freedom += std::pow(squares_[arm] / (squares_[0] + squares_[1]), 2) / (1 / concentration_[arm] - 1);
    const double half_width = t_95(std::clamp(1 / inverse_freedom, 1.0, all_units_ - 1)) * std::sqrt(variance);
    return {effect, effect - half_width, effect + half_width};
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

Estimate welch_interval(const Sample& sample, std::span<const std::uint32_t> places, const ArmMeans& arms) {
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
  return pulls.interval(arms[1].mean - arms[0].mean);
}

}  // namespace

GroupEffect effect_among(const Sample& sample, std::span<const std::uint32_t> places) {
  ArmMeans arms;
  for (const std::uint32_t place : places) {
    ArmMean& arm = arms[sample.treated[place]];
    arm.weight += sample.weight(place);
    arm.mean += sample.weight(place) * sample.outcomes[place];
    ++arm.rows;
  }
  for (ArmMean& arm : arms) arm.mean = arm.rows > 0 ? arm.mean / arm.weight : blank;
  GroupEffect group{
      .treated = arms[1].rows, .control = arms[0].rows, .treated_mean = arms[1].mean, .control_mean = arms[0].mean};
  if (group.treated == 0 || group.control == 0) return group;
  const bool plain_rates = sample.binary && sample.weights.empty() && sample.clusters.empty();
  group.effect = plain_rates ? newcombe_interval(arms) : welch_interval(sample, places, arms);
  return group;
}

}  // namespace assay::uplift
