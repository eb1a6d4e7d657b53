#pragma once

#include <span>
#include <vector>

namespace assay::numeric {

/// The square root of a positive semi-definite matrix of `size` rows.
std::vector<double> symmetric_root(std::span<const double> matrix, std::size_t size);

}  // namespace assay::numeric
