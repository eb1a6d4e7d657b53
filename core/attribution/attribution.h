#pragma once

#include "core/analysis/analysis.h"

namespace assay::attribution {

const AnalysisKind& kind();

}  // namespace assay::attribution
