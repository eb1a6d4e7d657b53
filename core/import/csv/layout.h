#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/import/csv/text_stream.h"
#include "core/import/options.h"

namespace assay::reading {

/// Where a file's table starts, and which of its rows are data.
struct Layout {
  char separator = ',';
  std::size_t header_line = 0;  ///< counted from 1, or 0 for none
  Names header;                 ///< trimmed cells, all empty where there is no header
  std::size_t data_offset = 0;  ///< in bytes of UTF-8
  std::size_t data_line = 1;
  bool first_column_is_text = true;
  Names notes;

  bool keeps_empty_rows = false;
  bool keeps_totals = false;
  std::vector<Names> false_totals;    ///< rows that look like totals, but do not add up
  std::set<std::size_t> total_lines;  ///< rows that only their numbers showed to be totals

  /// Without the columns that only trailing separators make.
  std::size_t named_width() const;
};

/// Works from the start of the file.
Layout find_layout(const TextFile& file, const ImportOptions& options);

/// Has only the separator and the start, so that titles and headers are read as rows too.
Layout layout_of_all_rows(const TextFile& file, const ImportOptions& options);

/// Automatic for a character that is none of the choices.
Separator separator_choice(char separator);

}  // namespace assay::reading
