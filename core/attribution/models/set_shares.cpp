#include "core/attribution/models/set_shares.h"

#include <algorithm>

#include "core/attribution/models/shapley_values.h"

namespace assay::attribution {

std::vector<double> shapley_shares(const SetTerms& design, std::span<const JourneyTotals> tallies,
                                   const Response& response, int seed, const Progress& progress) {
  std::vector<double> shares(design.sets.items.size());
  ShapleyGame game(design, response, Precision::Full, seed);
  for (std::size_t set = 0; set < tallies.size(); ++set) {
    if (tallies[set].conversions == 0) continue;
    progress.check();
    const std::span<const double> values = game.values(set);
    const double chance = response.chance({}) + sum_of(values);
    for (std::size_t i = 0; i < values.size(); ++i) shares[design.sets.begin_of(set) + i] = values[i] / chance;
  }
  return shares;
}

std::vector<double> shares_to_match(const SetTerms& design, std::span<const JourneyTotals> tallies, Measure measure,
                                    std::span<const double> credit, const Progress& progress) {
  constexpr int round_limit = 500;
  std::vector<double> shares(design.sets.items.size());
  std::vector<double> weights(credit.size(), 1);
  for (int round = 0; round < round_limit; ++round) {
    progress.check();
    std::vector<double> given(credit.size());
    for (std::size_t set = 0; set < tallies.size(); ++set) {
      if (tallies[set].conversions == 0) continue;
      const Path channels = design.channels_of(set);
      double total = 0;
      for (const Channel channel : channels) total += weights[channel];
      for (std::size_t item = design.sets.begin_of(set); const Channel channel : channels) {
        shares[item] = weights[channel] / total;
        given[channel] += shares[item++] * measured(tallies[set], measure);
      }
    }
    double miss = 0;
    for (std::size_t channel = 0; channel < weights.size(); ++channel) {
      miss += std::abs(given[channel] - credit[channel]);
      weights[channel] = std::clamp(weights[channel] * share_of(credit[channel], given[channel]), 1e-100, 1e100);
    }
    if (miss <= 1e-10 * sum_of(credit)) break;
  }
  return shares;
}

}  // namespace assay::attribution
