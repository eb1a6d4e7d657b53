#include "core/attribution/judging/resampling.h"

#include <algorithm>
#include <utility>

namespace assay::attribution {

TotalsList resampled_totals(const Journeys& journeys, numeric::Resample resample) {
  TotalsList tallies(journeys.paths.size());
  Code user = blank_code;
  double copies = 0;
  for (const Batch& batch : journeys.batches) {
    for (std::size_t i = 0; i < batch.entries.size(); ++i) {
      const Entry& entry = batch.entries[i];
      const JourneyTotals& own = entry.tally;
      if (journeys.from_log) {
        if (std::exchange(user, entry.user) != entry.user) copies = resample.draw();
        tallies[batch.path_ids[i]] += {copies * own.conversions, copies * own.value, copies * own.nulls};
      } else {
        const double conversions = resample.draw(own.conversions);
        tallies[batch.path_ids[i]] +=
            {conversions, own.value * share_of(conversions, own.conversions), resample.draw(own.nulls)};
      }
    }
  }
  const double scale = resample.scale();
  for (JourneyTotals& tally : tallies) tally = {scale * tally.conversions, scale * tally.value, scale * tally.nulls};
  return tallies;
}

int affordable_resamples(double operations) {
  constexpr double budget = 3e9;
  constexpr double fewest = 20;
  constexpr double most = 500;
  return static_cast<int>(std::clamp(budget / operations, fewest, most)) / 10 * 10;
}

}  // namespace assay::attribution
