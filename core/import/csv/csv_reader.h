#pragma once

#include <filesystem>

#include "core/import/csv/scan.h"
#include "core/import/typing/typing.h"

namespace assay::reading {

struct CsvRequest {
  std::filesystem::path path;
  ImportOptions options;
  Extent extent = Extent::Whole;
  Chunking chunking;
};

TypedTable read_csv(const CsvRequest& request, const Progress& progress = {});

/// The same rows and columns, as text.
Table read_csv_as_typed(const CsvRequest& request, const Progress& progress = {});

}  // namespace assay::reading
