#pragma once

#include <fmt/ranges.h>

#include "core/import/csv/csv_reader.h"
#include "core/import/import.h"
#include "core/import/preview.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace assay::test {

inline Source read_text(std::string_view text, const Values& options = {}) {
  const Scratch scratch;
  return import_file(scratch.write("data.csv", text), options);
}

inline Preview read_in_chunks(const std::filesystem::path& path, reading::Chunking chunking) {
  return reading::read_with(reading::csv_reader(chunking), {path});
}

inline Refusal refusal_to_read(std::string_view text, const Values& options = {}) {
  return refusal_of([&] { read_text(text, options); });
}

/// "number 1|2.5|": the type and the cells.
inline std::string cells_of(const Column& column) {
  Names cells;
  for (std::size_t row = 0; row < column.size(); ++row) cells.push_back(column.text(row));
  return fmt::format("{} {}", type_name(column.type()), fmt::join(cells, "|"));
}

/// "a: number 1|2; b: category x|y".
inline std::string cells_of(const Table& table) {
  Names columns;
  for (const Column& column : table.columns()) columns.push_back(column.name() + ": " + cells_of(column));
  return fmt::format("{}", fmt::join(columns, "; "));
}

inline std::string table_in(std::string_view text, const Values& options = {}) {
  return cells_of(read_text(text, options).table);
}

inline std::string notes_of(const Source& source) { return fmt::format("{}", fmt::join(source.notes, " ")); }

}  // namespace assay::test
