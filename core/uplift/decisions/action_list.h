#pragma once

#include "core/uplift/decisions/plan.h"

/// A plan, person by person.
namespace assay::uplift {

struct ActionList {
  Table columns;  ///< rank, action, expected_gain and, with a hold-out, held_out: a row for each person
  Places listed;  ///< those treated or held out, in order
  Names notes;
};

/// Whose `effects` they are.
enum class People {
  OfTheExperiment,  ///< exactly as many are treated as the plan says
  New,              ///< they may differ, so a plan that treats those who pay goes by their own scores
};

/// `effects` are predicted, or an existing score, or all equal where there is no ranking.
ActionList list_actions(const Outcome& outcome, const Planner& planner, const Effects& effects, People people,
                        const Progress& progress = {});

}  // namespace assay::uplift
