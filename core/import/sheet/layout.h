#pragma once

#include <vector>

#include "core/import/sheet/sheet.h"

namespace assay::reading {

/// Where a sheet's table starts, and which of its rows are data.
struct Layout {
  std::size_t header_line = 0;  ///< counted from 1, or 0 for none
  Names header;                 ///< trimmed cells, all empty where there is no header
  Region data;
  bool first_column_is_text = true;
  Names notes;

  bool keeps_empty_rows = false;
  bool keeps_totals = false;
  std::vector<Names> false_totals;  ///< rows that look like totals, but do not add up

  /// Without the columns that only trailing separators make.
  std::size_t named_width() const;
};

/// Works from the top of the region.
Layout find_layout(const Sheet& sheet, const Region& region, const ImportOptions& options);

}  // namespace assay::reading
