#pragma once

#include <filesystem>
#include <vector>

#include "core/base/progress.h"
#include "core/import/typing/raw_column.h"

namespace assay::reading {

struct QueryResult {
  std::vector<RawColumn> columns;
  std::string table;  ///< empty for a query
  Names notes;
  bool is_whole = true;
};

/// Reads the table or the query that `options` name, or the only table there is. It stops after `row_limit` rows.
/// With `as_text`, every column has its text; otherwise those that hold only numbers are already parsed.
QueryResult read_database(const std::filesystem::path& path, const ImportOptions& options, bool as_text,
                          std::size_t row_limit, const Progress& progress);

}  // namespace assay::reading
