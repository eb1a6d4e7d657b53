#include "core/attribution/decisions/forecasts.h"

#include <algorithm>

#include "core/attribution/judging/resampling.h"
#include "core/attribution/models/removal.h"
#include "core/attribution/models/shapley.h"

namespace assay::attribution {
namespace {

Estimate lost_under_shapley(const ShapleyOutcome& shapley, Measure measure, const std::vector<bool>& off,
                            double total) {
  const Sequences& sets = shapley.design.sets;
  std::vector<double> fitted;
  for (std::size_t set = 0; set < sets.size(); ++set) fitted.push_back(shapley.response.chance(sets[set]));
  ByMeasure<std::vector<double>> converted = shapley.converted;
  const auto lost_under = [&](const Response& response) {
    // A resample's conversions differ too, as its chances do.
    for (std::size_t set = 0; set < sets.size(); ++set) {
      converted[measure][set] = shapley.converted[measure][set] * share_of(response.chance(sets[set]), fitted[set]);
    }
    return expected_loss(shapley.design, converted, response, off)[measure];
  };
  std::vector<double> replicates;
  for (const Response& response : shapley.resampled) replicates.push_back(lost_under(response));
  Estimate lost = numeric::bootstrap_interval(lost_under(shapley.response), std::move(replicates));
  if (!shapley.paired_skill) lost.low = std::max(lost.low, 0.0);
  lost.high = std::min(lost.high, total);
  return lost;
}

/// The resampled chains are not kept, so only a single channel has an interval: that of its removal effect.
Estimate lost_under_markov(const MarkovOutcome& markov, Measure measure, const std::vector<bool>& off, double total) {
  const double lost = loss_without(markov.chain, off)[measure];
  if (std::ranges::count(off, true) != 1) return {lost};
  const auto channel = static_cast<std::size_t>(std::ranges::find(off, true) - off.begin());
  const Estimate effect = markov.removal_bounds[measure].around(0, channel);
  return {lost, effect.low * total, effect.high * total};
}

}  // namespace

std::vector<Forecast> forecasts_without(const Outcome& outcome, Measure measure, const std::vector<bool>& off) {
  const double total = measured(outcome.profile.total, measure);
  std::vector<Forecast> forecasts;
  if (outcome.shapley) forecasts.push_back({Model::Shapley, lost_under_shapley(*outcome.shapley, measure, off, total)});
  if (outcome.markov) forecasts.push_back({Model::Markov, lost_under_markov(*outcome.markov, measure, off, total)});
  forecasts.push_back({Model::Last, {sum_over(outcome.last_touch.channels[measure], off)}});
  return forecasts;
}

double sum_over(std::span<const double> amounts, const std::vector<bool>& off) {
  double sum = 0;
  for (std::size_t channel = 0; channel < amounts.size(); ++channel) sum += off[channel] ? amounts[channel] : 0;
  return sum;
}

}  // namespace assay::attribution
