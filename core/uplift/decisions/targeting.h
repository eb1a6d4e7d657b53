#pragma once

#include "core/uplift/decisions/decision.h"
#include "core/uplift/outcome.h"
#include "core/uplift/view.h"

/// What the view asks of one treatment.
namespace assay::uplift {

/// The one that the view names, or else the one in which targeting does most.
const ArmOutcome& shown_arm(const Outcome& outcome, const View& view);

/// The people to choose from.
inline double audience_of(const Outcome& outcome, const View& view) { return view.audience.value_or(outcome.rows); }

Economics economics_of(const Outcome& outcome, const ArmOutcome& arm, const View& view);

/// A treatment's recommended ranking at the cut-off in force.
struct Targeting {
  Economics economics;
  Decision decision;
  Plan plan;
};

/// For an arm that has an assessment.
Targeting targeting_of(const Outcome& outcome, const ArmOutcome& arm, const View& view);

}  // namespace assay::uplift
