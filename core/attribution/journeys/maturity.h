#pragma once

#include <vector>

#include "core/attribution/journeys/journeys.h"

namespace assay::attribution {

/// What a channel's journeys have brought, and will bring once those that are still open close. A conversion is shared
/// equally among the channels of its journey.
struct ChannelMaturity {
  double observed = 0;
  Estimate matured;
  bool is_young = false;  ///< so much more is to come than for the other channels that today's credit misleads

  double growth() const { return observed > 0 ? matured.value / observed : 1; }
};

struct Maturity {
  std::vector<ChannelMaturity> channels;  ///< none without a log that holds both kinds of journey
  double horizon = 0;                     ///< the days for which enough journeys were followed
};

Maturity maturity_of(const Journeys& journeys, const Progress& progress);

}  // namespace assay::attribution
