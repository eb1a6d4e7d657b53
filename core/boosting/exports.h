#pragma once

#include <string_view>

#include "core/boosting/outcome.h"
#include "core/boosting/view.h"
#include "core/study/feature_selector.h"

namespace assay::boosting {

/// The training table with its predictions, out of sample wherever there are such, and a column that says which.
inline constexpr std::string_view scores_export = "scores";

/// The same predictions as a ranked list, with each row's id, whether it is chosen, and its reasons.
inline constexpr std::string_view list_export = "list";
/// A row for each feature.
inline constexpr std::string_view importance_export = "importance";

Table export_table(const std::string& what, const Outcome& outcome, const study::SelectorPointer& selector,
                   const Table& table, const View& view, const Progress& progress);

}  // namespace assay::boosting
