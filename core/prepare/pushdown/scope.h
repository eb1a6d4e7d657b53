#pragma once

#include <exception>
#include <functional>
#include <optional>

#include "core/import/server/linked_table.h"

/// Preparation steps as SQL that gives exactly what the steps give here.
namespace assay::pushdown {

/// Thrown where no SQL would.
struct Untranslatable : std::exception {};

/// The columns that a step sees.
struct Scope {
  server::Sql sql;
  std::vector<NamedValue> columns;
  Table held;  ///< some of the rows

  /// The values of a column in all the rows, without its blank. Nothing if there are many.
  std::function<std::optional<Column>(const NamedValue&)> distinct;
  std::function<bool(const NamedValue&)> is_ascii;

  const NamedValue& column(const std::string& name) const;

  /// In lower case, which outside ASCII is not the same everywhere.
  std::string folded(const NamedValue& text) const;
};

inline constexpr std::size_t most_distinct_values = 1000;

/// One that learns of a column's values from `rows` alone.
Scope scope_within(const Table& rows, server::Sql sql, std::vector<NamedValue> columns);

/// A test that is false, and not NULL, where there are no `items`.
std::string is_among(const std::string& value, const Names& items);

}  // namespace assay::pushdown
