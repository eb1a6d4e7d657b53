#pragma once

#include "core/prepare/step_kind.h"
#include "core/server/link.h"

namespace assay::pushdown {

struct LinkedOutcome {
  StepOutcome outcome;
  std::optional<ServerLink> link;  ///< nothing once all the rows have come here
};

/// Applies a step to a linked table: there if it can be, and otherwise here, which its notes then say.
/// `input` has the held rows, and `apply` applies a step here.
LinkedOutcome apply_linked_step(const Dataset& dataset, const StepInput& input,
                                const std::function<StepOutcome(const StepInput&)>& apply);

}  // namespace assay::pushdown
