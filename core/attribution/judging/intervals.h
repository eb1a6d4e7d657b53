#pragma once

#include "core/attribution/judging/fitting.h"

namespace assay::attribution {

/// Resamples the journeys, and adds intervals to the models that were fitted.
void add_intervals(const Journeys& journeys, const MarkovFitting* markov, const ShapleyFitting* shapley, int seed,
                   Outcome& outcome, const Progress& progress);

}  // namespace assay::attribution
