#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/progress.h"
#include "core/table/table.h"

namespace assay {

/// One cell of text, quoted where needed, and with an apostrophe before what a spreadsheet would run as a formula.
/// Text that spells a number is left as it is.
std::string spreadsheet_cell(std::string_view text, char separator);

/// Those rows as the file has them, each with its line end.
std::string rows_as_csv(const Table& table, std::size_t begin, std::size_t end);

/// Replaces the file atomically. Numbers keep their full precision, and text beyond ASCII brings a byte-order mark.
void write_csv(const Table& table, const std::filesystem::path& path, const Progress& progress = {});

}  // namespace assay
