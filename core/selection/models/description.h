#pragma once

#include "core/selection/input/problem.h"
#include "core/selection/models/attempt.h"
#include "core/selection/outcome.h"

/// The parts of an outcome that describe the features, from the context of all the searched rows.
namespace assay::selection {

/// The hierarchy, the groups and stand-ins, and where they are wanted the principal components' shares.
void describe_structure(Context& context, const Problem& problem, Outcome& outcome);

/// The pins, one feature of each group, and the features in no group.
Features choose_representatives(Context& context, const Rules& rules, const Likeness& likeness);

/// The rulings, and the part of the hierarchy to draw, given the features that were `kept` in order.
void describe_choice(Context& context, const Rules& rules, const Attempt& kept, Outcome& outcome);

}  // namespace assay::selection
