#pragma once

#include <vector>

#include "core/analysis/analysis.h"
#include "core/attribution/outcome.h"

namespace assay::attribution {

/// From a row for each test: a channel, the incremental conversions, and the two ends of their 95% interval.
std::vector<LiftTest> read_lift_tests(const Table& table, const Outcome& outcome);

/// The share of its outcomes that an experiment's treatment caused, applied to the conversions that met the channel.
/// Asks which channel was tested, unless the names say.
std::vector<LiftTest> linked_lift_tests(const Result& experiment, const Outcome& outcome, const Settings& settings,
                                        Names& notes);

}  // namespace assay::attribution
