#pragma once

#include <string_view>

#include "core/boosting/outcome.h"
#include "core/study/feature_selector.h"

namespace assay::boosting {

/// The training table with its predictions, out of sample wherever there are such, and a column that says which.
inline constexpr std::string_view scores_export = "scores";

/// A row for each feature.
inline constexpr std::string_view importance_export = "importance";

Table export_table(const std::string& what, const Outcome& outcome, const study::SelectorPointer& selector,
                   const Table& table, const Progress& progress);

}  // namespace assay::boosting
