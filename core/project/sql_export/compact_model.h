#pragma once

#include "core/base/progress.h"
#include "core/server/sql.h"
#include "core/table/table.h"

namespace assay::sql_export {

/// A few small trees that copy another model's scores (Buciluǎ, Caruana and Niculescu-Mizil 2006).
struct CompactModel {
  std::string sql;             ///< over columns with the features' names
  std::vector<double> scores;  ///< for every row, as the SQL gives them
  Names used;                  ///< the features that it reads
};

/// `features` are numbers, with names that need no quotes. Only `rows` are learned from.
CompactModel fit_compact_model(const Table& features, std::span<const double> scores, const Rows& rows, int trees,
                               const server::Sql& sql, const Progress& progress);

}  // namespace assay::sql_export
