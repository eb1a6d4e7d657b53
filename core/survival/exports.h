#pragma once

#include "core/survival/outcome.h"
#include "core/survival/view.h"

namespace assay::survival {

inline const std::string remaining_export = "remaining";
inline const std::string curves_export = "curves";

std::vector<Field> export_fields();

Table export_table(const std::string& what, const Outcome& outcome, const Table& table, const View& view,
                   const Progress& progress);

}  // namespace assay::survival
