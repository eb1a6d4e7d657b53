#pragma once

#include "core/attribution/models/response.h"
#include "core/base/statistics.h"

/// Pairs of channels that do better or worse together than apart.
namespace assay::attribution {

/// The `design` with terms for its commonest pairs of channels. The choice takes no notice of what converted.
SetTerms with_pair_terms(const SetTerms& design, std::span<const JourneyTotals> tallies);

/// The `design` with terms for these `pairs`.
SetTerms with_pairs(const SetTerms& design, std::vector<ChannelPair> pairs);

/// How the journeys that met two channels converted, beside what the response expects of them.
struct Synergy {
  ChannelPair pair;
  double journeys = 0;
  double conversions = 0;
  double expected = 0;

  /// Observed less fitted conversion rate.
  Estimate excess() const;
};

/// For pairs among the largest channels that enough journeys met.
std::vector<Synergy> synergies(const SetTerms& design, std::span<const JourneyTotals> tallies,
                               const Response& response);

}  // namespace assay::attribution
