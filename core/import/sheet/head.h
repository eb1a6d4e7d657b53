#pragma once

#include <vector>

#include "core/import/sheet/sheet.h"

/// The first rows of a sheet, from which its header is guessed.
namespace assay::reading {

/// A row that is not blank. Its line and offset count from 0, at the start of its block.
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

  /// "# ", but not as in the column name "# of orders".
  bool has_comment_mark() const { return cells.front().starts_with("# ") && !cells.front().starts_with("# of "); }
};

inline constexpr std::size_t most_head_rows = 300;

Names trimmed_cells(const Block& block, const Record& row);

std::vector<HeadRow> head_rows(const Block& block);

/// The commonest number of cells, among rows that have at least `fewest`, or 0 if there are none.
std::size_t usual_width(const std::vector<HeadRow>& rows, std::size_t fewest);

}  // namespace assay::reading
