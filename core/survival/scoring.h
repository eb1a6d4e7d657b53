#pragma once

#include "core/analysis/analysis.h"
#include "core/survival/outcome.h"
#include "core/survival/view.h"

namespace assay::survival {

/// The view's horizon, or a round one.
double horizon_of(const Outcome& outcome, const View& view);

/// What a row brings in a unit of time, or blank if nothing says.
double period_value(const Outcome& outcome, const View& view, const Table& table, Row row);

inline bool has_values(const Outcome& outcome, const View& view) { return !outcome.value.empty() || view.period_value; }

Names scoring_inputs(const Outcome& outcome);
std::vector<double> importances_of(const Outcome& outcome);

/// Each row from its start: `risk`, `staying`, `expected_time` and, with a value, `lifetime_value`.
Scores score_rows(const Outcome& outcome, const Table& rows, const View& view, const Progress& progress);

}  // namespace assay::survival
