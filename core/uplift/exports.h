#pragma once

#include "core/analysis/analysis.h"
#include "core/uplift/outcome.h"
#include "core/uplift/view.h"

namespace assay::uplift {

/// What an Export action may ask for.
inline constexpr std::string_view target_list_export = "targets";
inline constexpr std::string_view scores_export = "scores";

Table export_table(std::string_view what, const Outcome& outcome, const Table& table, const View& view,
                   const Progress& progress);

Scores score_rows(const Outcome& outcome, const Table& rows, bool contributions, const Progress& progress);

}  // namespace assay::uplift
