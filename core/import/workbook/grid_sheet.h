#pragma once

#include <span>
#include <vector>

#include "core/import/sheet/sheet.h"
#include "core/import/workbook/workbook.h"

namespace assay::reading {

/// A worksheet as rows of cells, without the columns that hold nothing. Offsets are rows from 0.
class GridSheet : public Sheet {
 public:
  /// A cell that is merged over several rows stands in each of them. One that is merged across, as a title is, stays in
  /// its first column. Of a grid that is full, only the whole rows are kept.
  GridSheet(CellGrid grid, std::string name);

  /// `range`, grown over the names and rows that were typed straight beside and below it.
  CellRange with_neighbours(CellRange range) const;

  bool lies_mostly_in(const CellRange& range) const;

  /// Returns the number of cells that are left out.
  std::size_t keep_only(const CellRange& range);

  Origin origin() const override { return {.file = name_}; }
  Names notes() const override { return notes_; }
  Head head(const Region& region, std::size_t line) const override;
  std::unique_ptr<BlockStream> rows(const Region& region, std::size_t columns) const override;

 private:
  class Blocks;

  std::span<const GridCell> cells_of_rows(std::size_t first, std::size_t end) const;
  std::size_t end_of(const Region& region) const;
  void fill_merged(const CellGrid& grid);
  void drop_uncalculated_totals();
  void find_columns();
  Block block(std::size_t first, std::size_t end) const;

  std::string name_;
  bool is_whole_;
  Names texts_;
  std::vector<GridCell> cells_;         ///< by row, then column
  std::vector<std::uint32_t> columns_;  ///< those that hold something
  Names notes_;
};

}  // namespace assay::reading
