#pragma once

#include "core/attribution/journeys/journeys.h"
#include "core/attribution/models/response.h"
#include "core/base/statistics.h"

namespace assay::attribution {

/// Paths pooled by their set of channels.
struct ChannelSets {
  Design design;
  Grouping grouping;
};

ChannelSets channel_sets(const Journeys& journeys, const Progress& progress);

/// The `design` with terms for its commonest pairs of channels. The choice takes no notice of what converted.
Design with_pair_terms(const Design& design, std::span<const Tally> tallies);

/// Divides each set's conversions between the baseline and its channels.
Credit shapley_credit(const Design& design, std::span<const Tally> tallies, const Response& response,
                      Precision precision, int seed, const Progress& progress);

/// How the journeys that met two channels converted, beside what the response expects of them.
struct Synergy {
  ChannelPair pair;
  double journeys = 0;
  double conversions = 0;
  double expected = 0;

  /// Observed less fitted conversion rate.
  Estimate excess() const;

  ASSAY_FIELDS(pair, journeys, conversions, expected)
};

/// For pairs among the largest channels that enough journeys met.
std::vector<Synergy> synergies(const Design& design, std::span<const Tally> tallies, const Response& response);

/// What the response expects to be lost without the `removed` channels, of what each set `converted`.
ByMeasure<double> expected_loss(const Design& design, const ByMeasure<std::vector<double>>& converted,
                                const Response& response, const std::vector<bool>& removed);

}  // namespace assay::attribution
