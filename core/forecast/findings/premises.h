#pragma once

#include "core/analysis/findings.h"
#include "core/forecast/outcome.h"

namespace assay::forecast {

/// How the rows became series, with the buttons that correct it.
std::vector<Premise> premises_of(const Outcome& outcome);

/// Runs again with the last period.
Action keep_last_period(const Outcome& outcome);

}  // namespace assay::forecast
