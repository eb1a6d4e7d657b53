#pragma once

#include "core/prepare/pushdown/scope.h"
#include "core/prepare/step_kind.h"

/// Steps that see several rows or tables. Each gives the link with the step's query, and its rows still to be counted.
/// `outcome` is the step's on the held rows.
namespace assay::pushdown {

ServerLink summarised(const ServerLink& link, const Scope& scope, const Step& step, const StepOutcome& outcome);

/// With every match.
ServerLink joined_there(const ServerLink& link, const Scope& scope, const Step& step, const StepOutcome& outcome);

ServerLink appended(const ServerLink& link, const Scope& scope, const Step& step, const StepOutcome& outcome);

/// Whether the other table's rows go to the server within the query.
bool is_sent_along(const ServerLink& link, const OtherTable& other);

}  // namespace assay::pushdown
