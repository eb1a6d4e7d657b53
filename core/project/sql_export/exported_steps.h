#pragma once

#include "core/prepare/dataset.h"
#include "core/prepare/pushdown/scope.h"

namespace assay::sql_export {

/// A dataset's steps, over a table in the user's database.
struct ExportedSteps {
  std::string from;                 ///< a table or a query, to be called t
  std::vector<NamedValue> columns;  ///< those of the dataset that SQL can make
  Names notes;
};

/// `table` is quoted. As in scoring, a filter applies only before a summary.
ExportedSteps export_steps(const Dataset& data, const server::Sql& sql, const std::string& table);

}  // namespace assay::sql_export
