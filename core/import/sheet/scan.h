#pragma once

#include <optional>
#include <vector>

#include "core/base/progress.h"
#include "core/import/sheet/data_rows.h"
#include "core/import/typing/raw_column.h"

namespace assay::reading {

/// How to parse each column, or nothing for one that is not wanted.
using Plans = std::vector<std::optional<Plan>>;

/// The line on which each row starts.
class LineIndex {
 public:
  /// Rows are added in order.
  void add(std::size_t row, std::size_t line) {
    if (jumps_.empty() || line - row != jumps_.back().line - jumps_.back().row) jumps_.push_back({row, line});
  }

  std::size_t line_of(std::size_t row) const;

 private:
  struct Jump {
    std::size_t row;
    std::size_t line;
  };

  std::vector<Jump> jumps_;
};

/// One pass over a table's rows.
struct Scan {
  std::vector<RawColumn> columns;  ///< without names, and without cells where there was no plan
  std::size_t rows = 0;
  RowReport report;
  LineIndex lines;
  bool is_whole = false;
  bool ends_unlabelled = false;
};

struct ScanRequest {
  const Sheet& sheet;
  const Layout& layout;
  const Names& declared_missing;
  Plans plans;
  Extent extent = Extent::Whole;  ///< the start is the first block
};

Scan scan_rows(const ScanRequest& request, const Progress& progress);

}  // namespace assay::reading
