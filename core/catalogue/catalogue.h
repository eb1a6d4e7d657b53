#pragma once

#include <string_view>
#include <vector>

#include "core/analysis/analysis.h"

namespace assay {

/// Every kind of analysis, in the order of the menus.
const std::vector<const AnalysisKind*>& catalogue();

/// Refuses an unknown key.
const AnalysisKind& analysis_kind(std::string_view key);

}  // namespace assay
