#pragma once

#include "core/analysis/analysis.h"

namespace assay::planning {

const AnalysisKind& kind();

}  // namespace assay::planning
