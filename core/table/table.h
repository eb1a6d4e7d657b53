#pragma once

#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/table/column.h"

namespace assay {

/// Columns of one length with distinct names. Copies of a table share everything.
class Table {
 public:
  Table() = default;

  /// Refuses columns of unequal length or with the same name.
  explicit Table(std::vector<Column> columns);

  std::size_t rows() const { return columns().empty() ? 0 : columns().front().size(); }
  const std::vector<Column>& columns() const { return content_ ? content_->columns : no_columns; }
  Names names() const;

  const Column* find(std::string_view name) const;

  /// Refuses an unknown name, blaming `setting` and listing the names there are.
  const Column& column(std::string_view name, std::string setting = {}) const;

  /// With `column` in place of its namesake, or else at the end.
  Table with(Column column) const;
  Table take(std::span<const Row> rows) const;

  /// True for copies of one table, at no cost.
  bool operator==(const Table& other) const { return content_ == other.content_ || columns() == other.columns(); }

 private:
  struct Content {
    std::vector<Column> columns;
    std::unordered_map<std::string_view, const Column*> by_name;
  };

  static constinit inline const std::vector<Column> no_columns;

  std::shared_ptr<const Content> content_;
};

}  // namespace assay
