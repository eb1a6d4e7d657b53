#include "core/import/sheet/head.h"

#include <map>

#include "core/base/text.h"

namespace assay::reading {

std::size_t HeadRow::filled() const { return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, "")); }

std::size_t HeadRow::span() const {
  std::size_t count = cells.size();
  while (count > 0 && cells[count - 1].empty()) --count;
  return count;
}

Names trimmed_cells(const Block& block, const Record& row) {
  Names cells;
  for (std::size_t column = 0; column < row.size; ++column) cells.emplace_back(trimmed(block.cell(row, column)));
  return cells;
}

std::vector<HeadRow> head_rows(const Block& block) {
  const std::vector<Record>& all = block.rows;
  std::vector<HeadRow> rows;
  bool follows_gap = false;
  for (std::size_t i = 0; i < std::min(all.size(), most_head_rows); ++i) {
    const Record next = i + 1 < all.size() ? all[i + 1] : block.rest;
    HeadRow row{.cells = trimmed_cells(block, all[i]),
                .line = all[i].line,
                .offset = all[i].offset,
                .next_line = next.line,
                .next_offset = next.offset,
                .follows_gap = follows_gap};
    follows_gap = row.span() == 0;
    if (!follows_gap) rows.push_back(std::move(row));
  }
  return rows;
}

std::size_t usual_width(const std::vector<HeadRow>& rows, std::size_t fewest) {
  std::map<std::size_t, std::size_t> rows_of_width;
  std::pair<std::size_t, std::size_t> best;  // rows, then width
  for (const HeadRow& row : rows) {
    const std::size_t width = row.cells.size();
    if (width >= fewest) best = std::max(best, {++rows_of_width[width], width});
  }
  return best.second;
}

}  // namespace assay::reading
