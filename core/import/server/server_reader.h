#pragma once

#include "core/import/reader.h"

namespace assay::reading {

/// PostgreSQL, Trino and ODBC.
Reader server_reader();

std::vector<TableEntry> tables_on_server(const std::filesystem::path& locator, const Progress& progress);

}  // namespace assay::reading
