#pragma once

#include "core/prepare/pushdown/scope.h"

namespace assay::sql_export {

/// Numbers for trees to split, named f0, f1 and so on.
struct SqlFeatures {
  std::vector<Column> columns;
  Names sql;
};

/// Adds those that `column` gives: itself, the parts of a date, or the rank of each category by its mean score in
/// `rows`.
void add_features(SqlFeatures& features, const server::Sql& sql, const NamedValue& value, const Column& column,
                  std::span<const double> scores, const Rows& rows);

}  // namespace assay::sql_export
