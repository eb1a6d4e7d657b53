#pragma once

#include <string_view>
#include <vector>

#include "core/table/column.h"

namespace assay {

/// Columns of one length with distinct names. Copying a table copies no cells.
class Table {
 public:
  Table() = default;

  /// Refuses columns of unequal length or with the same name.
  explicit Table(std::vector<Column> columns);

  std::size_t rows() const { return columns_.empty() ? 0 : columns_.front().size(); }
  const std::vector<Column>& columns() const { return columns_; }
  Names names() const;

  const Column* find(std::string_view name) const;

  /// Refuses an unknown name, blaming `setting` and listing the names there are.
  const Column& column(std::string_view name, std::string setting = {}) const;

  /// With `column` in place of its namesake, or else at the end.
  Table with(Column column) const;
  Table take(std::span<const Row> rows) const;

  /// True for copies of one table, at no cost.
  bool operator==(const Table&) const = default;

 private:
  std::vector<Column> columns_;
};

}  // namespace assay
