#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/values.h"
#include "core/import/csv/records.h"

/// The first rows of a file, from which its separator and header are guessed.
namespace assay::reading {

/// A row that is not blank. Its line and offset count from 0, at the start of the text.
struct HeadRow {
  Names cells;  ///< trimmed
  std::size_t line = 0;
  std::size_t offset = 0;
  std::size_t next_line = 0;  ///< of whatever follows, blank or not
  std::size_t next_offset = 0;
  bool follows_gap = false;

  std::size_t filled() const;

  /// The number of cells up to the last that is filled.
  std::size_t span() const;
  bool is_comment() const { return cells.front().starts_with('#') || cells.front().starts_with("```"); }
};

struct Head {
  std::vector<HeadRow> rows;
  std::optional<std::size_t> unclosed_quote;  ///< its line
};

Names trimmed_cells(const Records& records, const Record& row);

Head split_head(std::string_view text, char separator);

/// The separator that makes the most regular table.
char guess_separator(std::string_view text);

/// The commonest number of cells, among rows that have at least `fewest`, or 0 if there are none.
std::size_t usual_width(const std::vector<HeadRow>& rows, std::size_t fewest);

}  // namespace assay::reading
