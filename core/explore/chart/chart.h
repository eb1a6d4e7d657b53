#pragma once

#include "core/analysis/analysis.h"

namespace assay::explore {

const AnalysisKind& chart_kind();

}  // namespace assay::explore
