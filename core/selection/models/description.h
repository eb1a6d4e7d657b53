#pragma once

#include "core/selection/models/attempt.h"
#include "core/selection/outcome.h"
#include "core/selection/settings.h"

/// The parts of an outcome that describe the features, from the context of all the searched rows.
namespace assay::selection {

/// The hierarchy, the groups and stand-ins, and where they are wanted the principal components' shares.
void describe_structure(Context& context, const Settings& settings, const Rules& rules, Outcome& outcome);

/// The pins, one feature of each group, and the features in no group.
Features choose_representatives(Context& context, const Rules& rules, const Likeness& likeness);

/// One ruling for each feature on which there is something to say, given those that were `kept` in order.
std::vector<Ruling> gather_rulings(Context& context, const Rules& rules, const Attempt& kept);

/// The top of the hierarchy, as far down as can be drawn, and the way to each of the `wanted`.
CorrelationMap map_correlations(Context& context, const Features& wanted);

}  // namespace assay::selection
