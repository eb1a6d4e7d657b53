#pragma once

#include "core/attribution/models/credit.h"
#include "core/attribution/models/window.h"
#include "core/base/progress.h"

namespace assay::attribution {

/// A Markov chain as counts of journeys. Steps from a state to itself are left out, for they change no outcome.
struct Chain {
  int order = 1;
  std::vector<Window> states;
  std::vector<double> starts;               ///< by state: journeys that begin there
  ByMeasure<std::vector<double>> rewards;   ///< by state: what converts from there
  std::vector<std::uint32_t> link_ends;     ///< by state: the end of its incoming links
  std::vector<std::uint32_t> link_sources;  ///< by link
  std::vector<double> link_flows;           ///< by link: journeys that take it
  Credit solo;                              ///< one-channel journeys, where they are kept out of the chain
};

/// The states and links that some paths run through, found once so that each resample only adds up counts.
class ChainLayout {
 public:
  ChainLayout(const Sequences& paths, std::size_t channel_count, int order, bool separates_solo,
              const Progress& progress);

  /// With `tallies` by path.
  Chain weighed(std::span<const JourneyTotals> tallies) const;

 private:
  static constexpr std::uint32_t outside = ~std::uint32_t{0};
  struct Route {
    std::uint32_t first = outside;  ///< states, unless the path is kept out of the chain
    std::uint32_t last = outside;
    std::uint32_t links_end = 0;
  };

  void sort_links(std::span<const std::uint32_t> sources, std::span<const std::uint32_t> targets);

  const Sequences& paths_;
  Chain unweighed_;
  std::vector<Route> routes_;
  std::vector<std::uint32_t> route_links_;
};

}  // namespace assay::attribution
