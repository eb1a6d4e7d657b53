#include "core/attribution/models/shapley.h"

#include <algorithm>

#include "core/attribution/models/shapley_values.h"
#include "core/base/parallel.h"

namespace assay::attribution {

ChannelSets channel_sets(const Journeys& journeys, const Progress& progress) {
  constexpr std::size_t paths_a_block = 16'384;
  std::vector<Sequences> blocks((journeys.paths.size() + paths_a_block - 1) / paths_a_block);
  parallel_blocks(journeys.paths.size(), paths_a_block, [&](std::size_t begin, std::size_t end) {
    progress.check();
    for (std::size_t path = begin; path < end; ++path) blocks[begin / paths_a_block].add_as_set(journeys.paths[path]);
  });
  SequencePool pool;
  ChannelSets sets{.design = {.channel_count = journeys.channels.size()}};
  for (const Sequences& block : blocks) {
    progress.check();
    append(sets.grouping.group_of, pool.add(block));
  }
  sets.design.sets = std::move(pool).distinct();
  sets.grouping.count = sets.design.sets.size();
  return sets;
}

Credit shapley_credit(const SetTerms& design, std::span<const JourneyTotals> tallies, const Response& response,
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
  for (const Credit& part : parts) credit += part;
  return credit;
}

ByMeasure<double> expected_loss(const SetTerms& design, const ByMeasure<std::vector<double>>& converted,
                                const Response& response, const std::vector<bool>& removed) {
  Response without = response;
  for (std::size_t channel = 0; channel < design.channel_count; ++channel) {
    if (removed[channel]) without.effects[channel] = 0;
  }
  for (std::size_t i = 0; i < design.pairs.size(); ++i) {
    if (removed[design.pairs[i].first] || removed[design.pairs[i].second]) {
      without.effects[design.channel_count + i] = 0;
    }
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
