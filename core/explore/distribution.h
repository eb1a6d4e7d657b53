#pragma once

#include <span>

#include "core/analysis/figure.h"
#include "core/explore/classes.h"

namespace assay::explore {

inline constexpr std::size_t most_bars = 10;
inline constexpr double seconds_a_day = 86'400;

/// Whether every number, blanks apart, is a whole multiple of `unit`.
bool comes_in_whole(std::span<const double> numbers, double unit);

/// Exact, without blanks, and interpolated as R and NumPy do. The probabilities ascend.
std::vector<double> quantiles_of(std::span<const double> numbers, std::span<const double> probabilities);

/// A histogram or the commonest values, with a series for each of the `groups`.
Figure distribution_figure(const Column& column, const Classes& groups);

}  // namespace assay::explore
