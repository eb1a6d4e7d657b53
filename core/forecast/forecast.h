#pragma once

#include "core/analysis/analysis.h"

/// How much comes next, for one series or thousands.
namespace assay::forecast {

const AnalysisKind& kind();

}  // namespace assay::forecast
