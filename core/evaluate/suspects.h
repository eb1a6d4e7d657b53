#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/evaluate/screening.h"

namespace assay::evaluate {

/// Why each column is no feature, if it is not. The `target` may be null, and only a yes/no one can be leaked.
/// Most columns are cleared within their first few rows.
std::vector<std::optional<Exclusion>> exclusions_of(std::span<const Column> columns, const Target* target,
                                                    const Progress& progress);

}  // namespace assay::evaluate
