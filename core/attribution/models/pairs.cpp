#include "core/attribution/models/pairs.h"

#include <algorithm>
#include <bitset>

namespace assay::attribution {
namespace {

constexpr std::size_t paired_channels = 30;
constexpr double fewest_pair_journeys = 30;
constexpr std::size_t most_pair_terms = 45;

/// `chance_of` gives the chance that a set's journeys are expected to convert.
template <class Chance>
std::vector<Synergy> common_pairs(const SetTerms& design, std::span<const JourneyTotals> tallies, Chance chance_of) {
  std::vector<Synergy> pairs(paired_channels * paired_channels);
  for (std::size_t set = 0; set < tallies.size(); ++set) {
    const Path all = design.channels_of(set);
    const Path channels(all.begin(), std::ranges::lower_bound(all, paired_channels));
    const double expected = tallies[set].journeys() * chance_of(set);
    for (std::size_t i = 0; i < channels.size(); ++i) {
      for (const Channel second : channels.subspan(i + 1)) {
        Synergy& each = pairs[channels[i] * paired_channels + second];
        each.pair = {channels[i], second};
        each.journeys += tallies[set].journeys();
        each.conversions += tallies[set].conversions;
        each.expected += expected;
      }
    }
  }
  std::erase_if(pairs, [](const Synergy& each) { return each.journeys < fewest_pair_journeys; });
  return pairs;
}

}  // namespace

SetTerms with_pair_terms(const SetTerms& design, std::span<const JourneyTotals> tallies) {
  std::vector<Synergy> common = common_pairs(design, tallies, [](std::size_t) { return 0; });
  std::ranges::stable_sort(common, std::greater(), &Synergy::journeys);
  common.resize(std::min(common.size(), most_pair_terms));
  std::vector<ChannelPair> pairs;
  for (const Synergy& each : common) pairs.push_back(each.pair);
  return with_pairs(design, std::move(pairs));
}

SetTerms with_pairs(const SetTerms& design, std::vector<ChannelPair> pairs) {
  SetTerms paired{.channel_count = design.channel_count, .pairs = std::move(pairs)};

  for (std::size_t set = 0; set < design.sets.size(); ++set) {
    std::bitset<channel_limit> present;
    for (const Channel channel : design.sets[set]) {
      present[channel] = true;
      paired.sets.items.push_back(channel);
    }
    for (auto term = static_cast<Channel>(design.channel_count); const ChannelPair& pair : paired.pairs) {
      if (present[pair.first] && present[pair.second]) paired.sets.items.push_back(term);
      ++term;
    }
    paired.sets.close();
  }
  return paired;
}

Estimate Synergy::excess() const {
  const Estimate rate = rate_interval(conversions, journeys);
  const double fitted = share_of(expected, journeys);
  return {rate.value - fitted, rate.low - fitted, rate.high - fitted};
}

std::vector<Synergy> synergies(const SetTerms& design, std::span<const JourneyTotals> tallies,
                               const Response& response) {
  return common_pairs(design, tallies, [&](std::size_t set) { return response.chance(design.sets[set]); });
}

}  // namespace assay::attribution
