#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

namespace assay::ui {

/// For the clipboard. No text becomes a formula in a spreadsheet.
std::string tab_separated(const std::vector<Column>& columns, const Rows& rows, bool with_headings,
                          const Progress& progress = {});

}  // namespace assay::ui
