#include "core/import/database_tables.h"

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/import/signature.h"
#include "core/sqlite/database.h"

namespace assay {

std::vector<DatabaseTable> database_tables(const std::filesystem::path& path) {
  if (!reading::is_database(reading::first_bytes(path))) refuse("{} is not a SQLite database.", path.string());
  const sqlite::Database database(path, sqlite::Access::ReadOnly);
  database.trust_schema();
  // Shadow tables are the inner workings of a full-text or spatial index.
  sqlite::Statement rows = database.prepare(
      "SELECT name, type = 'view' FROM pragma_table_list WHERE schema = 'main' AND type != 'shadow' "
      "AND name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY name COLLATE NOCASE");
  std::vector<DatabaseTable> tables;
  while (rows.step()) tables.push_back({repaired_utf8(rows.text(0)), rows.integer(1) != 0});
  return tables;
}

}  // namespace assay
