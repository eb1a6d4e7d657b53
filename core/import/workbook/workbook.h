#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/import/signature.h"
#include "core/import/typing/dictionary.h"

namespace assay::reading {

/// Rows and columns from 0, with both ends included.
struct CellRange {
  static constexpr std::uint32_t last = std::numeric_limits<std::uint32_t>::max() - 1;

  std::uint32_t top = 0;
  std::uint32_t left = 0;
  std::uint32_t bottom = last;
  std::uint32_t right = last;
};

/// From a reference such as "B2", "$A$5:$F$15" or "Sales.A5:Sales.F15". Nothing if it is none.
std::optional<CellRange> parse_range(std::string_view reference);

struct GridCell {
  std::uint32_t row = 0;
  std::uint32_t column = 0;
  Code text = blank_code;
};

/// Collects the cells of a worksheet that hold something.
class CellGrid {
 public:
  /// It takes about `most_cells`, and no more.
  CellGrid(std::string file, std::size_t most_cells) : file_(std::move(file)), most_cells_(most_cells) {}

  /// Refuses a grid that passes the limit on memory.
  void add(std::uint32_t row, std::uint32_t column, std::string_view text);

  /// Refuses at once so many more cells as would pass it.
  void expect(std::size_t more) const;

  bool is_full() const { return cells.size() >= most_cells_; }

  std::vector<GridCell> cells;
  Dictionary texts;
  std::vector<CellRange> merged;
  std::size_t hidden_rows = 0;

 private:
  std::string file_;
  std::size_t most_cells_;
};

struct Worksheet {
  std::string name;
  bool is_hidden = false;
};

/// A range that the user has formatted as a table and named.
struct NamedTable {
  std::string name;
  std::size_t sheet = 0;
  CellRange range;
  bool has_header = true;
  std::uint32_t total_rows = 0;
};

class Workbook {
 public:
  virtual ~Workbook() = default;

  /// Adds the sheet's cells, until the grid is full.
  virtual void read(std::size_t sheet, CellGrid& grid, const Progress& progress) = 0;

  std::vector<Worksheet> sheets;  ///< without those that hold no cell
  std::vector<NamedTable> tables;
};

/// Refuses one that is encrypted or damaged.
std::unique_ptr<Workbook> open_workbook(const InputFile& file, const Progress& progress);

bool is_workbook(const InputFile& file);

[[noreturn]] void refuse_damaged_workbook(const InputFile& file);
[[noreturn]] void refuse_encrypted_workbook(const InputFile& file);

}  // namespace assay::reading
