#pragma once

#include "core/analysis/analysis.h"

namespace assay::uplift {

const AnalysisKind& kind();

}  // namespace assay::uplift
