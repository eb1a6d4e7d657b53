#pragma once

#include "core/analysis/analysis.h"

namespace assay::selection {

const AnalysisKind& kind();

}  // namespace assay::selection
