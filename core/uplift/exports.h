#pragma once

#include <string>
#include <string_view>

#include "core/uplift/outcome.h"
#include "core/uplift/view.h"

namespace assay::uplift {

/// What an Export action may ask for.
inline constexpr std::string_view target_list_export = "targets";
inline constexpr std::string_view scores_export = "scores";

Table export_table(const std::string& what, const Outcome& outcome, const Table& table, const View& view,
                   const Progress& progress);

}  // namespace assay::uplift
