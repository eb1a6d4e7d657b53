#pragma once

#include "core/attribution/journeys/journeys.h"
#include "core/numeric/bootstrap.h"

namespace assay::attribution {

/// By path, for one resample of the journeys, or of a log's users.
TotalsList resampled_totals(const Journeys& journeys, numeric::Resample resample);

/// As many resamples as keep the run to a few seconds, given roughly how many operations one takes.
int affordable_resamples(double operations);

}  // namespace assay::attribution
