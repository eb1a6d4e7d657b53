#pragma once

#include <algorithm>
#include <vector>

#include "core/attribution/journeys/totals.h"

namespace assay::attribution {

/// How a model divides what converted.
struct Credit {
  ByMeasure<std::vector<double>> channels;
  ByMeasure<double> baseline;  ///< what the fit ties to no channel; only Shapley and the calibrated model have one

  static Credit none(std::size_t channel_count) {
    return {.channels = {std::vector<double>(channel_count), std::vector<double>(channel_count)}};
  }

  void give(std::size_t channel, const JourneyTotals& tally, double share) {
    channels.conversions[channel] += share * tally.conversions;
    channels.value[channel] += share * tally.value;
  }

  Credit& operator+=(const Credit& other) {
    for (const Measure measure : measures) {
      std::ranges::transform(channels[measure], other.channels[measure], channels[measure].begin(), std::plus());
      baseline[measure] += other.baseline[measure];
    }
    return *this;
  }
};

/// A resample needs far fewer digits than the figure it puts an interval on.
enum class Precision { Full, Rough };

}  // namespace assay::attribution
