#pragma once

#include <span>

#include "core/base/statistics.h"

namespace assay::boosting {

/// Of a square confusion matrix, with the delta method's interval for `rows` independent rows.
Estimate cohens_kappa(std::span<const double> matrix, double rows);

}  // namespace assay::boosting
