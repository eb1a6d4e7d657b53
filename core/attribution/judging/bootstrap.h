#pragma once

#include "core/attribution/journeys/journeys.h"
#include "core/base/random.h"
#include "core/base/statistics.h"

namespace assay::attribution {

/// Tallies by path for one resample of the journeys, or of a log's users. Each is drawn a Poisson number of times,
/// so that a row of a million journeys costs one draw, and the whole is then scaled to the original number.
Tallies resample(const Journeys& journeys, Random& random);

/// The 95% interval round `value` that its `replicates` suggest, leaving out the blank ones.
///
/// It is Student's interval from their spread. Given enough of them to read the tails, an end moves out to their
/// percentile where that is farther, as it is near a bound. Percentiles count from the median, for a resample has fewer
/// distinct paths than the data, which shifts a high-order chain.
Estimate bootstrap_interval(double value, std::vector<double> replicates);

inline constexpr int fewest_resamples = 10;
inline constexpr int resamples_for_percentiles = 200;

/// As many resamples as keep the run to a few seconds, given roughly how many operations one takes.
int affordable_resamples(double operations);

}  // namespace assay::attribution
