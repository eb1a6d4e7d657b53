#pragma once

#include <optional>

#include "core/boosting/input/problem.h"
#include "core/boosting/outcome.h"

namespace assay::boosting {

/// A few rules in place of a tested model that predicts one mean. They are made from the rows that were not tested, or
/// else from half of the tested ones, and measured on the rest. Nothing if no rule stands out from chance.
std::optional<Segments> find_segments(const Outcome& outcome, const Problem& problem, const Progress& progress);

}  // namespace assay::boosting
