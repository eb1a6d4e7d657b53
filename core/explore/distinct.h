#pragma once

#include <cstddef>
#include <span>

namespace assay {

/// Exact, and without blanks. `min` and `max` are those of the numbers.
std::size_t count_distinct(std::span<const double> numbers, double min, double max);

}  // namespace assay
