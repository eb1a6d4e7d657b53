#pragma once

#include "core/attribution/journeys/journeys.h"
#include "core/attribution/models/response.h"

namespace assay::attribution {

/// Paths pooled by their set of channels.
struct ChannelSets {
  SetTerms design;
  Grouping grouping;
};

ChannelSets channel_sets(const Journeys& journeys, const Progress& progress);

/// Divides each set's conversions between the baseline and its channels.
Credit shapley_credit(const SetTerms& design, std::span<const JourneyTotals> tallies, const Response& response,
                      Precision precision, int seed, const Progress& progress);

/// What the response expects to be lost without the `removed` channels, of what each set `converted`.
ByMeasure<double> expected_loss(const SetTerms& design, const ByMeasure<std::vector<double>>& converted,
                                const Response& response, const std::vector<bool>& removed);

}  // namespace assay::attribution
