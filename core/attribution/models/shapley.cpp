#include "core/attribution/models/shapley.h"

#include <algorithm>
#include <bitset>

#include "core/attribution/models/shapley_values.h"
#include "core/base/parallel.h"

namespace assay::attribution {
namespace {

constexpr std::size_t paired_channels = 30;
constexpr double fewest_pair_journeys = 30;
constexpr std::size_t most_pair_terms = 45;

/// `chance_of` gives the chance that a set's journeys are expected to convert.
template <class Chance>
std::vector<Synergy> common_pairs(const Design& design, std::span<const Tally> tallies, Chance chance_of) {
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

ChannelSets channel_sets(const Journeys& journeys, const Progress& progress) {
  constexpr std::size_t paths_a_block = 16'384;
  std::vector<Sequences> blocks((journeys.paths.size() + paths_a_block - 1) / paths_a_block);
  parallel_blocks(journeys.paths.size(), paths_a_block, [&](std::size_t begin, std::size_t end) {
    progress.check();
    std::vector<Channel> set;
    for (std::size_t path = begin; path < end; ++path) {
      set.assign(journeys.paths[path].begin(), journeys.paths[path].end());
      std::ranges::sort(set);
      blocks[begin / paths_a_block].add(Path(set.begin(), std::unique(set.begin(), set.end())));
    }
  });
  SequencePool pool;
  ChannelSets sets{.design = {.channel_count = journeys.channels.size()}};
  for (const Sequences& block : blocks) {
    progress.check();
    std::ranges::copy(pool.add(block), std::back_inserter(sets.grouping.group_of));
  }
  sets.design.sets = std::move(pool).distinct();
  sets.grouping.count = sets.design.sets.size();
  return sets;
}

Design with_pair_terms(const Design& design, std::span<const Tally> tallies) {
  std::vector<Synergy> common = common_pairs(design, tallies, [](std::size_t) { return 0; });
  std::ranges::stable_sort(common, std::greater(), &Synergy::journeys);
  common.resize(std::min(common.size(), most_pair_terms));
  Design paired{.channel_count = design.channel_count};
  for (const Synergy& each : common) paired.pairs.push_back(each.pair);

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

Credit shapley_credit(const Design& design, std::span<const Tally> tallies, const Response& response,
                      Precision precision, int seed, const Progress& progress) {
  constexpr std::size_t sets_a_block = 2048;
  std::vector<Credit> parts((tallies.size() + sets_a_block - 1) / sets_a_block);
  parallel_blocks(tallies.size(), sets_a_block, [&](std::size_t begin, std::size_t end) {
    Credit part = Credit::none(design.channel_count);
    ShapleyGame game(design, response, precision, seed);
    for (std::size_t set = begin; set < end; ++set) {
      if (tallies[set].conversions == 0) continue;
      progress.check();
      const std::span<const double> values = game.values(set);
      const double chance = response.chance({}) + sum_of(values);
      const Path channels = design.channels_of(set);
      for (std::size_t i = 0; i < channels.size(); ++i) part.give(channels[i], tallies[set], values[i] / chance);
      for (const Measure measure : measures) {
        part.baseline[measure] += measured(tallies[set], measure) * response.chance({}) / chance;
      }
    }
    parts[begin / sets_a_block] = std::move(part);
  });

  Credit credit = Credit::none(design.channel_count);
  for (const Credit& part : parts) {
    for (const Measure measure : measures) {
      std::vector<double>& sums = credit.channels[measure];
      std::ranges::transform(sums, part.channels[measure], sums.begin(), std::plus());
      credit.baseline[measure] += part.baseline[measure];
    }
  }
  return credit;
}

Estimate Synergy::excess() const {
  const Estimate rate = rate_interval(conversions, journeys);
  const double fitted = share_of(expected, journeys);
  return {rate.value - fitted, rate.low - fitted, rate.high - fitted};
}

std::vector<Synergy> synergies(const Design& design, std::span<const Tally> tallies, const Response& response) {
  return common_pairs(design, tallies, [&](std::size_t set) { return response.chance(design.sets[set]); });
}

ByMeasure<double> expected_loss(const Design& design, const ByMeasure<std::vector<double>>& converted,
                                const Response& response, const std::vector<bool>& removed) {
  Response without = response;
  for (std::size_t channel = 0; channel < design.channel_count; ++channel) {
    if (removed[channel]) without.effects[channel] = 0;
  }
  for (std::size_t i = 0; i < design.pairs.size(); ++i) {
    if (removed[design.pairs[i].first] || removed[design.pairs[i].second])
      without.effects[design.channel_count + i] = 0;
  }
  ByMeasure<double> lost;
  for (std::size_t set = 0; set < design.sets.size(); ++set) {
    const double chance = response.chance(design.sets[set]);
    const double share = share_of(chance - without.chance(design.sets[set]), chance);
    for (const Measure measure : measures) lost[measure] += share * converted[measure][set];
  }
  return lost;
}

}  // namespace assay::attribution
