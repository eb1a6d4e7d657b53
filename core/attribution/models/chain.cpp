#include "core/attribution/models/chain.h"

#include <algorithm>

namespace assay::attribution {

ChainLayout::ChainLayout(const Sequences& paths, std::size_t channel_count, int order, bool separates_solo,
                         const Progress& progress)
    : paths_(paths), unweighed_{.order = order, .solo = Credit::none(channel_count)}, routes_(paths.size()) {
  KeyIndex states;
  KeyIndex links;
  std::vector<std::uint32_t> sources;
  std::vector<std::uint32_t> targets;
  route_links_.reserve(paths.items.size() - paths.size());
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (i % paths_between_checks == 0) progress.check();
    const Path path = paths[i];
    Route& route = routes_[i];
    if (!(separates_solo && has_one_channel(path))) {
      const std::size_t opening = std::min(path.size(), static_cast<std::size_t>(order));
      Window window = last_window(path.first(opening), order);
      route.first = route.last = states.id_of(window);
      for (const Channel next : path.subspan(opening)) {
        const Window moved = slide(window, next, order);
        if (moved == window) continue;
        window = moved;
        const std::uint32_t link = links.id_of(step_key(route.last, next));
        if (link == targets.size()) {
          sources.push_back(route.last);
          targets.push_back(states.id_of(window));
        }
        route_links_.push_back(link);
        route.last = targets[link];
      }
    }
    route.links_end = static_cast<std::uint32_t>(route_links_.size());
  }
  unweighed_.states = states.keys();
  sort_links(sources, targets);
}

void ChainLayout::sort_links(std::span<const std::uint32_t> sources, std::span<const std::uint32_t> targets) {
  std::vector<std::uint32_t>& ends = unweighed_.link_ends;
  ends.resize(unweighed_.states.size());
  for (const std::uint32_t target : targets) ++ends[target];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::uint32_t{0});
  std::vector<std::uint32_t> places(targets.size());
  unweighed_.link_sources.resize(targets.size());
  for (std::size_t link = 0; link < targets.size(); ++link) {
    places[link] = ends[targets[link]]++;
    unweighed_.link_sources[places[link]] = sources[link];
  }
  for (std::uint32_t& link : route_links_) link = places[link];
}

Chain ChainLayout::weighed(std::span<const JourneyTotals> tallies) const {
  Chain chain = unweighed_;
  chain.starts.resize(chain.states.size());
  chain.rewards = {chain.starts, chain.starts};
  chain.link_flows.resize(chain.link_sources.size());
  for (std::size_t i = 0; i < routes_.size(); ++i) {
    const Route& route = routes_[i];
    const double journeys = tallies[i].journeys();
    if (journeys == 0) continue;
    if (route.first == outside) {
      chain.solo.give(paths_[i].front(), tallies[i], 1);
      continue;
    }
    chain.starts[route.first] += journeys;
    chain.rewards.conversions[route.last] += tallies[i].conversions;
    chain.rewards.value[route.last] += tallies[i].value;
    for (std::size_t step = i == 0 ? 0 : routes_[i - 1].links_end; step < route.links_end; ++step) {
      chain.link_flows[route_links_[step]] += journeys;
    }
  }
  return chain;
}

}  // namespace assay::attribution
