#pragma once

#include "core/import/sheet/sheet.h"

namespace assay::reading {

/// Reads a sheet as one table of text, and hands each batch but the last to the request. Without all the rows no total
/// can be checked, so every row is data.
RawTable read_sheet_in_batches(const Sheet& sheet, const ReadRequest& request, const Progress& progress);

}  // namespace assay::reading
