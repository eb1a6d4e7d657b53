#pragma once

#include "core/import/reader.h"
#include "core/import/signature.h"

namespace assay::reading {

/// For .xlsx, .ods and .xls files. Their tables are their sheets, and the tables that are named within those.
Reader workbook_reader();

/// The file must be a workbook.
RawTable read_workbook(const InputFile& file, const ReadRequest& request, const Progress& progress);

}  // namespace assay::reading
