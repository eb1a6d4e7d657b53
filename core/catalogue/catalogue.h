#pragma once

#include <string_view>
#include <vector>

#include "core/analysis/analysis.h"

namespace assay {

/// Every kind of analysis that has a command and a place in the menus, in their order.
const std::vector<const AnalysisKind*>& catalogue();

/// Those, and the kinds that only the findings of another can start.
std::vector<const AnalysisKind*> stored_kinds();

/// Refuses an unknown key.
const AnalysisKind& analysis_kind(std::string_view key);

}  // namespace assay
