#pragma once

#include "core/uplift/input/experiment.h"

namespace assay::uplift {

/// Takes from each outcome how far its stratum lies above the others. That leaves the weighted effect as it is, and
/// keeps differences between strata out of its interval. Small strata are resampled whole to the same end.
void remove_stratum_levels(Sample& sample, const Experiment& experiment);

}  // namespace assay::uplift
