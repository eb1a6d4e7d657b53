#pragma once

#include "core/analysis/analysis.h"

namespace assay::explore {

const AnalysisKind& pivot_kind();

}  // namespace assay::explore
