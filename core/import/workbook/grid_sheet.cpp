#include "core/import/workbook/grid_sheet.h"

#include <algorithm>
#include <set>

#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/import/limits.h"
#include "core/import/sheet/head.h"
#include "core/import/sheet/totals.h"
#include "core/import/workbook/cell_text.h"

namespace assay::reading {
namespace {

std::pair<std::uint32_t, std::uint32_t> place_of_cell(const GridCell& cell) { return {cell.row, cell.column}; }

bool lies_in(const CellRange& range, const GridCell& cell) {
  return cell.row >= range.top && cell.row <= range.bottom && cell.column >= range.left && cell.column <= range.right;
}

void sort_cells(std::vector<GridCell>& cells) {
  if (!std::ranges::is_sorted(cells, {}, place_of_cell)) std::ranges::stable_sort(cells, {}, place_of_cell);
  cells.erase(std::ranges::unique(cells, {}, place_of_cell).begin(), cells.end());
}

}  // namespace

class GridSheet::Blocks : public BlockStream {
 public:
  Blocks(const GridSheet& sheet, const Region& region)
      : sheet_(sheet), first_(region.begin), next_(first_), end_(sheet.end_of(region)) {}

  bool has_ended() const override { return has_ended_; }

  void read(Block& block) override {
    constexpr std::size_t cells_a_block = 1 << 16;
    constexpr std::size_t fewest_rows = 100;
    const std::size_t height = std::max(cells_a_block / sheet_.columns_.size(), fewest_rows);
    // The last block is up to twice as long, so that it holds any totals and footnotes whole.
    has_ended_ = next_ + 2 * height >= end_;
    const std::size_t end = has_ended_ ? std::max(end_, next_) : next_ + height;
    block = sheet_.block(std::exchange(next_, end), end);
    block.is_last = has_ended_ && sheet_.is_whole_;
    block.fraction_read = has_ended_ ? 1 : static_cast<double>(end - first_) / static_cast<double>(end_ - first_);
  }

 private:
  const GridSheet& sheet_;
  std::size_t first_;
  std::size_t next_;
  std::size_t end_;
  bool has_ended_ = false;
};

GridSheet::GridSheet(CellGrid grid, std::string name)
    : name_(std::move(name)),
      is_whole_(!grid.is_full()),
      texts_(grid.texts.take_levels()),
      cells_(std::move(grid.cells)) {
  sort_cells(cells_);
  if (!is_whole_ && cells_.front().row < cells_.back().row) cells_.resize(cells_of_rows(0, cells_.back().row).size());
  fill_merged(grid);
  drop_uncalculated_totals();
  find_columns();
  if (grid.hidden_rows > 0) {
    notes_.push_back(fmt::format("{} read like any other.", counted(grid.hidden_rows, "hidden or filtered row is",
                                                                    "hidden or filtered rows are")));
  }
}

std::span<const GridCell> GridSheet::cells_of_rows(std::size_t first, std::size_t end) const {
  const auto at = [&](std::size_t row) {
    return std::ranges::partition_point(cells_, [&](const GridCell& cell) { return cell.row < row; });
  };
  return {at(first), at(std::max(first, end))};
}

std::size_t GridSheet::end_of(const Region& region) const {
  return std::min<std::size_t>(region.end, cells_.back().row + std::size_t{1});
}

void GridSheet::fill_merged(const CellGrid& grid) {
  std::vector<GridCell> filled;
  std::size_t ranges = 0;
  for (const CellRange& range : grid.merged) {
    const auto top = std::ranges::lower_bound(cells_, std::pair(range.top, range.left), {}, place_of_cell);
    if (top == cells_.end() || place_of_cell(*top) != std::pair(range.top, range.left)) continue;
    const std::size_t before = filled.size();
    // A row that holds nothing else is only the lower part of a tall one.
    for (std::span<const GridCell> below = cells_of_rows(range.top + 1, range.bottom + std::size_t{1});
         !below.empty();) {
      const std::uint32_t row = below.front().row;
      filled.push_back({row, range.left, top->text});
      below = below.subspan(cells_of_rows(row, row + 1).size());
    }
    ranges += filled.size() > before ? 1 : 0;
    grid.expect(cells_.size() + filled.size());
  }
  if (ranges == 0) return;
  cells_.insert(cells_.begin(), filled.begin(), filled.end());
  sort_cells(cells_);
  notes_.push_back(fmt::format("{} merged over several rows, and {} in each of them.",
                               counted(ranges, "cell is", "cells are"), ranges == 1 ? "counts" : "count"));
}

/// A row of totals is left out anyway, but without its results nothing else would show what it is.
void GridSheet::drop_uncalculated_totals() {
  const auto code = std::ranges::find(texts_, uncalculated) - texts_.begin();
  if (code == std::ssize(texts_)) return;
  std::set<std::uint32_t> totals;
  for (const GridCell& cell : cells_) {
    if (cell.text != code) continue;
    const std::span<const GridCell> row = cells_of_rows(cell.row, cell.row + 1);
    const bool is_label = is_total_label(texts_[static_cast<std::size_t>(row.front().text)]);
    if (is_label && std::ranges::count(row, code, &GridCell::text) + 1 == std::ssize(row)) totals.insert(cell.row);
  }
  std::erase_if(cells_, [&](const GridCell& cell) { return totals.contains(cell.row); });
  for (const std::uint32_t row : totals)
    notes_.push_back(fmt::format("The row of totals on line {} is left out.", row + 1));
}

void GridSheet::find_columns() {
  if (cells_.empty()) refuse("{} is empty.", name_);
  std::vector<bool> is_used(std::size_t{std::ranges::max(cells_, {}, &GridCell::column).column} + 1);
  for (const GridCell& cell : cells_) is_used[cell.column] = true;
  columns_.clear();
  for (std::uint32_t column = 0; column < is_used.size(); ++column) {
    if (is_used[column]) columns_.push_back(column);
  }
  const std::size_t height = cells_.back().row - cells_.front().row + 1;
  check_limits(name_, {height, columns_.size(), height * columns_.size() * sizeof(Code)});
}

CellRange GridSheet::with_neighbours(CellRange range) const {
  const std::span<const GridCell> names = cells_of_rows(range.top, range.top + 1);
  while (contains(names, range.right + 1, &GridCell::column)) ++range.right;
  while (range.left > 0 && contains(names, range.left - 1, &GridCell::column)) --range.left;
  const auto is_inside = [&](const GridCell& cell) { return cell.column >= range.left && cell.column <= range.right; };
  while (2 * std::ranges::count_if(cells_of_rows(range.bottom + 1, range.bottom + std::size_t{2}), is_inside) >
         range.right - range.left + 1)
    ++range.bottom;
  return range;
}

bool GridSheet::lies_mostly_in(const CellRange& range) const {
  return 2 * std::ranges::count_if(cells_, [&](const GridCell& cell) { return lies_in(range, cell); }) >
         std::ssize(cells_);
}

std::size_t GridSheet::keep_only(const CellRange& range) {
  const std::size_t dropped = std::erase_if(cells_, [&](const GridCell& cell) { return !lies_in(range, cell); });
  find_columns();
  return dropped;
}

Block GridSheet::block(std::size_t first, std::size_t end) const {
  const auto width = static_cast<std::uint32_t>(columns_.size());
  const auto height = static_cast<std::uint32_t>(end - first);
  Block block{.cells = std::vector<Block::Span>(std::size_t{height} * width),
              .rest = {.line = height, .offset = height}};
  for (std::uint32_t row = 0; row < height; ++row) block.rows.push_back({row * width, width, row, row});
  for (const GridCell& cell : cells_of_rows(first, end)) {
    const auto column = static_cast<std::size_t>(std::ranges::lower_bound(columns_, cell.column) - columns_.begin());
    const auto begin = static_cast<std::uint32_t>(block.text.size());
    block.text += texts_[static_cast<std::size_t>(cell.text)];
    if (block.text.size() > 8 * longest_row_bytes)
      refuse("{} has too much text in the rows from line {} on.", name_, first + 1);
    block.cells[(cell.row - first) * width + column] = {begin, static_cast<std::uint32_t>(block.text.size())};
  }
  block.text.append(8, '\0');
  return block;
}

Head GridSheet::head(const Region& region, std::size_t line) const {
  const std::span<const GridCell> cells = cells_of_rows(region.begin, end_of(region));
  if (cells.empty()) refuse("{} is empty.", name_);
  const std::size_t top = cells.front().row;
  const std::size_t first = std::min(std::max(top + 1, line) - 1, end_of(region));
  return {.block = block(first, std::min(end_of(region), first + most_head_rows)),
          .region = {first, region.end, first + 1},
          .top_line = top + 1,
          .top_text = texts_[static_cast<std::size_t>(cells.front().text)]};
}

std::unique_ptr<BlockStream> GridSheet::rows(const Region& region, std::size_t /*columns*/) const {
  return std::make_unique<Blocks>(*this, region);
}

}  // namespace assay::reading
