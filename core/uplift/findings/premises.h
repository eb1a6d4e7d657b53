#pragma once

#include <optional>
#include <vector>

#include "core/analysis/findings.h"
#include "core/uplift/outcome.h"

/// What a run took to be true of the experiment, in words.
namespace assay::uplift {

/// What the rows are, how they were randomised, and which columns give the answer away.
std::vector<Premise> premises_of(const Outcome& outcome);

/// A sentence for each sign that the arms cannot be compared, unless the user has answered it.
Names doubts_about(const Outcome& outcome);

/// On outcomes so far out that they would decide the effect, if there are any.
std::optional<Premise> extremes_premise(const Outcome& outcome);

}  // namespace assay::uplift
