// Minimum redundancy, maximum relevance (Peng, Long and Ding 2005).

#include <algorithm>
#include <cmath>

#include "core/selection/models/methods.h"
#include "core/selection/structure/groups.h"

namespace assay::selection {

Search search_mrmr(Context& context, const Rules& rules) {
  // Without a floor, a useless feature that happens to be uncorrelated with the picks would have a huge quotient.
  constexpr double least_redundancy = 0.1;
  const std::vector<double>& relevance = context.relevance();
  Picks picks = context.start_picks(rules);
  std::vector<double> overlap(relevance.size());
  std::size_t counted = 0;  // the picks that `overlap` already sums over
  while (!picks.full()) {
    context.progress().check();
    std::vector<double> quotients(relevance.size());
    for (Feature feature = 0; feature < relevance.size(); ++feature) {
      if (!picks.admits(feature)) continue;
      for (const Feature picked : std::span(picks.list()).subspan(counted)) {
        overlap[feature] += std::abs(correlation(context.points(), feature, picked));
      }
      const double redundancy = overlap[feature] / static_cast<double>(std::max<std::size_t>(picks.list().size(), 1));
      quotients[feature] = relevance[feature] / std::max(redundancy, least_redundancy);
    }
    const auto best = std::ranges::max_element(quotients);
    if (*best <= 0) break;
    counted = picks.list().size();
    picks.add(static_cast<Feature>(best - quotients.begin()));
  }
  return {.path = picks.list()};
}

}  // namespace assay::selection
