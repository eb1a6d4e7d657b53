#pragma once

#include <optional>
#include <vector>

#include "core/import/csv/chunks.h"
#include "core/import/csv/faults.h"
#include "core/import/csv/records.h"
#include "core/import/csv/row_report.h"

/// Telling the rows that are data from those that are not.
namespace assay::reading {

struct DataRows {
  std::vector<Record> rows;
  RowReport report;
  std::optional<Fault> fault;
  bool ends_unlabelled = false;  ///< the last row's first cell is empty, as that of a total may be
};

DataRows find_data_rows(const Records& records, const Chunk& chunk, const Layout& layout);

}  // namespace assay::reading
