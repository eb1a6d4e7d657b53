#pragma once

#include "core/attribution/models/response.h"

/// A model's credit within each converting set of channels: a share for each item of the design's sets.
namespace assay::attribution {

/// What is left of each set is the baseline's.
std::vector<double> shapley_shares(const SetTerms& design, std::span<const JourneyTotals> tallies,
                                   const Response& response, int seed, const Progress& progress);

/// Markov credits channels, not journeys. This divides each set among its channels in proportion to weights, which
/// are scaled until the channels' sums meet their `credit`, as far as the journeys they appear in allow.
std::vector<double> shares_to_match(const SetTerms& design, std::span<const JourneyTotals> tallies, Measure measure,
                                    std::span<const double> credit, const Progress& progress);

}  // namespace assay::attribution
