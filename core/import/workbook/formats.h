#pragma once

#include <memory>

#include "core/import/packed/archive.h"
#include "core/import/workbook/workbook.h"

namespace assay::reading {

/// Office Open XML (ECMA-376).
std::unique_ptr<Workbook> open_xlsx(Archive zip, const Progress& progress);

/// OpenDocument 1.3.
std::unique_ptr<Workbook> open_ods(Archive zip, const Progress& progress);

/// Excel 97 to 2003 ([MS-XLS]).
std::unique_ptr<Workbook> open_xls(const InputFile& file, const Progress& progress);

}  // namespace assay::reading
