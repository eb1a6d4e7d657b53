#pragma once

#include <span>
#include <vector>

namespace assay::explore {

/// Exact, without blanks, and interpolated as R and NumPy do. The probabilities ascend.
std::vector<double> quantiles_of(std::span<const double> numbers, std::span<const double> probabilities);

/// The same for numbers that have no blanks and may be rearranged.
std::vector<double> quantiles_in_place(std::span<double> numbers, std::span<const double> probabilities);

}  // namespace assay::explore
