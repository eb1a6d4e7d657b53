#pragma once

#include "core/analysis/analysis.h"

namespace assay::boosting {

const AnalysisKind& kind();

}  // namespace assay::boosting
