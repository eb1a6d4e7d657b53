#include "core/import/sqlite/sqlite_reader.h"

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/import/database_rows.h"
#include "core/import/limits.h"
#include "core/import/signature.h"
#include "core/sqlite/database.h"

namespace assay::reading {
namespace {

using sqlite::Storage;

void add_sqlite_cell(CellGatherer& gatherer, const sqlite::Statement& row, int column) {
  switch (row.storage(column)) {
    case Storage::Null:
      return gatherer.add_number(blank);
    case Storage::Integer:
      return gatherer.add_integer(row.integer(column));
    case Storage::Real:
      return gatherer.add_number(row.real(column));
    case Storage::Text:
      return gatherer.add_text(row.text(column));
    case Storage::Blob:
      return gatherer.add_bytes(row.bytes(column));
  }
}

bool is_sqlite_file(const std::filesystem::path& path) {
  using namespace std::string_view_literals;
  constexpr std::string_view signature = "SQLite format 3\0"sv;
  return first_bytes(path, signature.size()) == signature;
}

/// Tables and views, in order of name.
std::vector<TableEntry> tables_in(const sqlite::Database& database) {
  database.trust_schema();
  // Shadow tables are the inner workings of a full-text or spatial index.
  sqlite::Statement rows = database.prepare(
      "SELECT name, type = 'view' FROM pragma_table_list WHERE schema = 'main' AND type != 'shadow' "
      "AND name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY name COLLATE NOCASE");
  std::vector<TableEntry> tables;
  while (rows.step()) tables.push_back({repaired_utf8(rows.text(0)), rows.integer(1) != 0});
  return tables;
}

sqlite::Statement prepare_reading(const sqlite::Database& database, const std::string& sql, const std::string& file) {
  sqlite::Statement statement = database.prepare(sql);
  if (!statement.is_read_only() || statement.columns() == 0) {
    refuse_setting("query",
                   "{}: the query must be one that only reads, such as SELECT. Assay never changes a database.", file);
  }
  return statement;
}

/// A query that gives more rows than the file has room for is multiplying them. Counting them costs no memory, and a
/// tenth of the time of reading them.
std::uintmax_t rows_before_counting(const std::filesystem::path& path) {
  constexpr std::uintmax_t fewest = 500'000;
  constexpr std::uintmax_t bytes_in_a_short_row = 8;
  return std::max(fewest, std::filesystem::file_size(path) / bytes_in_a_short_row);
}

void check_size_of_result(const sqlite::Database& database, std::string_view sql, std::size_t columns,
                          const std::string& file) {
  sql = trimmed(sql);
  take_suffix(sql, ";");
  if (sql.find(';') != std::string_view::npos) return;  // it may not nest, and meets the limits as it is read
  sqlite::Statement count =
      database.prepare(fmt::format("SELECT count(*) FROM (SELECT 1 FROM ({}\n) LIMIT {})", sql, most_rows + 1));
  count.step();
  const auto rows = static_cast<std::size_t>(count.integer(0));
  check_limits(file + ": the query's result", {.rows = rows, .bytes = rows * columns * sizeof(Code)});
}

RawTable read_database(const ReadRequest& request, const Progress& progress) {
  const ImportOptions& options = request.options;
  const std::string file = request.locator.string();
  const sqlite::Database database(request.locator, sqlite::Access::ReadOnly, progress);
  database.trust_schema();
  const bool has_query = !trimmed(options.query).empty();
  if (!has_query) database.allow_double_quoted_text();
  Names names;
  for (const TableEntry& entry : has_query ? std::vector<TableEntry>() : tables_in(database))
    names.push_back(entry.name);
  const std::string table = has_query ? "" : choose_table(names, options.table, file);
  const std::string sql = has_query ? options.query : "SELECT * FROM " + sqlite::quoted_name(table);
  sqlite::Statement statement = prepare_reading(database, sql, file);

  Names header;
  for (int column = 0; column < statement.columns(); ++column) header.emplace_back(statement.column_name(column));
  DatabaseRows rows(request, file, table, header, progress);
  const std::uintmax_t suspect_row = rows_before_counting(request.locator);
  for (std::uintmax_t row = 0; statement.step() && rows.start_row(); ++row) {
    if (row == suspect_row && !request.take_batch) check_size_of_result(database, sql, header.size(), file);
    for (std::size_t i = 0; i < header.size(); ++i) add_sqlite_cell(rows[i], statement, static_cast<int>(i));
    rows.end_row();
  }
  return rows.finish();
}

}  // namespace

Reader sqlite_reader() {
  return {.recognises = is_sqlite_file,
          .tables = [](const std::filesystem::path& path) { return tables_in({path, sqlite::Access::ReadOnly}); },
          .read = read_database,
          .takes_queries = true};
}

}  // namespace assay::reading
