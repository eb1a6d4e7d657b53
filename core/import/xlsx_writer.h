#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/base/wording.h"
#include "core/table/table.h"

namespace assay {

struct Worksheet {
  std::string name;  ///< cut and numbered as Excel requires
  Table table;
  std::vector<NumberStyle> styles;  ///< empty, or how each column's numbers are shown; they keep their precision
  std::string title;                ///< above the table, if there is one
  Names notes;                      ///< under the title
};

/// Numbers and dates are typed, and text is never a formula. A time is written as its own clock showed it. Replaces the
/// file atomically, and refuses a table that a sheet cannot hold.
void write_xlsx(std::span<const Worksheet> sheets, const std::filesystem::path& path, const Progress& progress = {});

/// The names that write_xlsx() gives the sheets.
Names sheet_names(std::span<const Worksheet> sheets);

/// A workbook if the name ends in .xlsx, and otherwise CSV.
void write_table(const Table& table, const std::filesystem::path& path, const Progress& progress = {});

}  // namespace assay
