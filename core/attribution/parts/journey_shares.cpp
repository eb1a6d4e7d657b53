#include "core/attribution/parts/journey_shares.h"

#include <algorithm>

#include "core/attribution/models/set_shares.h"

namespace assay::attribution {

JourneyShares::JourneyShares(const Outcome& outcome, const Journeys& journeys, const Settings& settings,
                             const Progress& progress)
    : journeys_(journeys),
      rules_(journeys.channels, settings),
      design_{.channel_count = journeys.channels.size()},
      set_of_(journeys.paths.size()) {
  std::vector<std::size_t> converting;
  Sequences sets;
  for (std::size_t path = 0; path < journeys.paths.size(); ++path) {
    if (journeys.tallies[path].conversions == 0) continue;
    converting.push_back(path);
    sets.add_as_set(journeys.paths[path]);
  }
  SequencePool pool;
  const std::vector<std::uint32_t> places = pool.add(sets);
  design_.sets = std::move(pool).distinct();
  TotalsList tallies(design_.sets.size());
  for (std::size_t i = 0; i < converting.size(); ++i) {
    set_of_[converting[i]] = places[i];
    tallies[places[i]] += journeys.tallies[converting[i]];
  }

  if (outcome.shapley) {
    design_ = with_pairs(design_, outcome.shapley->design.pairs);
    shapley_ = shapley_shares(design_, tallies, outcome.shapley->response, settings.seed, progress);
  }
  if (const ModelCredit* markov = outcome.find(Model::Markov)) {
    for (const Measure measure : measures) {
      markov_[measure] = shares_to_match(design_, tallies, measure, markov->credit.channels[measure], progress);
    }
  }
}

std::span<const double> JourneyShares::of(Model model, Measure measure, std::size_t path, std::span<const float> ages) {
  const Path channels = channels_of(path);
  if (model == Model::Markov || (model == Model::Shapley && !shapley_.empty())) {
    const std::span<const double> all = model == Model::Markov ? markov_[measure] : shapley_;
    return all.subspan(design_.sets.begin_of(set_of_[path]), channels.size());
  }
  const Path touches = journeys_.paths[path];
  rules_.split(model == Model::Shapley ? Model::Equal : model, touches, ages, by_touch_);
  by_channel_.assign(channels.size(), 0);
  for (std::size_t i = 0; i < touches.size(); ++i) {
    by_channel_[std::ranges::lower_bound(channels, touches[i]) - channels.begin()] += by_touch_[i];
  }
  return by_channel_;
}

}  // namespace assay::attribution
