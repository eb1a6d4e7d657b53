#pragma once

#include <vector>

#include "core/analysis/findings.h"
#include "core/attribution/outcome.h"

namespace assay::attribution {

/// What was done about duplicates, robots and refunds, if there are any.
std::vector<Premise> cleaning_premises(const Outcome& outcome);

/// Those, after what a log's rows are.
std::vector<Premise> premises_of(const Outcome& outcome);

}  // namespace assay::attribution
