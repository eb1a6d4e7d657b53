#pragma once

#include <span>

#include "core/analysis/figure.h"

namespace assay::explore {

/// Cleveland's (1979) local straight lines, through the `means` of groups of so many `rows` at ascending `places`.
/// Empty where fewer than four groups have rows.
Series smoothed(std::span<const double> places, std::span<const double> means, std::span<const double> rows,
                bool is_logarithmic);

}  // namespace assay::explore
