#pragma once

#include "core/import/sheet/sheet.h"

namespace assay::reading {

struct SheetTable {
  RawTable raw;
  bool may_be_several = false;  ///< it has gaps, or words among its values, as where another table starts
};

/// Reads a region as one table.
SheetTable read_table(const Sheet& sheet, const Region& region, const ReadRequest& request, const Progress& progress);

}  // namespace assay::reading
