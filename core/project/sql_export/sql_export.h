#pragma once

#include "core/project/project.h"
#include "core/server/sql.h"

namespace assay {

struct SqlExportSettings {
  std::string table;
  server::Dialect dialect = server::Dialect::PostgreSql;
  int trees = 120;
};

const Schema<SqlExportSettings>& sql_export_schema();

struct ModelQuery {
  std::string sql;  ///< one SELECT, under the notes as comments
  Names notes;      ///< first, what it loses against the full model
};

/// A compact copy of the run's model, with its steps, as a query that adds `prediction` to a table.
ModelQuery model_as_sql(const Run& run, const Values& view, const SqlExportSettings& settings,
                        const Progress& progress = {});

}  // namespace assay
