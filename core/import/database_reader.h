#pragma once

#include <filesystem>
#include <limits>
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

struct DatabaseRequest {
  std::filesystem::path path;
  ImportOptions options;
  std::size_t row_limit = std::numeric_limits<std::size_t>::max();
  bool as_text = false;  ///< otherwise a column that holds only numbers comes already parsed
};

/// Reads the table or the query that the options name, or the only table there is.
QueryResult read_database(const DatabaseRequest& request, const Progress& progress);

}  // namespace assay::reading
