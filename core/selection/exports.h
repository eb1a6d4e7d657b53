#pragma once

#include "core/selection/outcome.h"
#include "core/selection/view.h"

namespace assay::selection {

/// The one export: every row, with the identifiers, the kept features and the target.
inline constexpr std::string_view reduced_export = "reduced";

Table export_table(const std::string& what, const Outcome& outcome, const Table& table, const View& view);

}  // namespace assay::selection
