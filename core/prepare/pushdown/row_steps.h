#pragma once

#include "core/prepare/pushdown/scope.h"
#include "core/prepare/step_kind.h"

/// Steps that see one row at a time. Each step comes with what it has learned, and with its outcome on the held rows.
namespace assay::pushdown {

/// So that a sample's rows come out as they would among all the rows.
bool works_row_by_row(const Step& step);

/// Throws Untranslatable if the step has any other setting than these that is not at its default.
void understand_only(const Step& step, const Names& keys);

/// For a filter.
std::string kept_rows(const Scope& scope, const Step& step, const StepOutcome& outcome);

/// For a step that keeps every row: one column of its outcome.
server::SqlValue column_after(const Scope& scope, const Step& step, const StepOutcome& outcome, const Column& column);

}  // namespace assay::pushdown
