#pragma once

#include "core/analysis/analysis.h"

/// Time to an event: how long rows stay, and who goes when.
namespace assay::survival {

const AnalysisKind& kind();

}  // namespace assay::survival
