#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/base/refusal.h"
#include "core/import/sheet/sheet.h"

/// Sheets that hold several tables, one below another, as analytics tools export them.
namespace assay::reading {

struct TablePart {
  std::string name;  ///< its first column's, and as many more as tell it from the other tables
  Names columns;
  std::size_t line = 0;  ///< of its header
  Region region;
};

/// The tables from the given header line on, or nothing unless there are several. A table starts, after a blank row,
/// a comment or a title, with a header of its own. With Extent::Start, the search ends early unless it soon finds a
/// second.
std::vector<TablePart> find_table_parts(const Sheet& sheet, const ImportOptions& options, Extent extent,
                                        const Progress& progress);

/// By its name in any letter case, or by its place from 1.
const TablePart* find_table(const std::vector<TablePart>& tables, const std::string& wanted);

Refusal which_table(const std::string& file, const std::vector<TablePart>& tables, const std::string& wanted);

}  // namespace assay::reading
