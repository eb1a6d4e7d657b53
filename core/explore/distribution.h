#pragma once

#include <span>

#include "core/analysis/findings.h"
#include "core/base/progress.h"
#include "core/explore/classes.h"

namespace assay::explore {

/// Exact, without blanks, and interpolated as R and NumPy do. The probabilities ascend.
std::vector<double> quantiles_of(std::span<const double> numbers, std::span<const double> probabilities);

/// A histogram or the commonest values, with a series for each of the `groups`.
Figure distribution_figure(const Column& column, const Classes& groups);

/// The profile of one column: its distribution, blanks and quantiles.
Findings column_findings(const Column& column, const Progress& progress = {});

}  // namespace assay::explore
