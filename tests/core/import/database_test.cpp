#include "core/sqlite/database.h"

#include "core/import/preview.h"
#include "tests/core/import/support.h"

namespace assay::test {
namespace {

using namespace std::string_literals;

/// Stays open for writing, as another program's database would.
struct LiveDatabase {
  Scratch scratch;
  std::filesystem::path path = scratch.path("shop.db");
  sqlite::Database writer{path, sqlite::Access::ReadWrite};

  explicit LiveDatabase(const std::string& sql) { writer.execute("PRAGMA synchronous = OFF;" + sql); }

  Refusal refusal(const Values& options = {}) const {
    return refusal_of([&] { import_file(path, options); });
  }
};

}  // namespace

TEST_CASE("a database's cells are typed by what they hold") {
  const LiveDatabase database(
      "CREATE TABLE t(qty INTEGER, amount, ref, day TEXT, id INTEGER, data BLOB, note);"
      "INSERT INTO t VALUES (2, 10, 501, '2024-03-01', 9007199254740993, x'00ff', CAST(x'61ff' AS TEXT)),"
      "('', '7.25', 'B-77', NULL, 1, zeroblob(100), 'b'), (NULL, 0.1, 501, '2024-03-02 09:30:00', 2, NULL, 'B');");
  const Source source = import_file(database.path);
  CHECK(cells_of(source.table) ==
        "qty: number 2||; amount: number 10|7.25|0.1; ref: category 501|B-77|501; day: datetime 2024-03-01||2024-03-02 "
        "09:30:00; "
        "id: category 9007199254740993|1|2; data: category x'00ff'|[100 bytes of binary data]|; note: category a�|b|b");
  CHECK(value_of<std::string>(source.decided, "table") == "t");
  CHECK(cells_of(read_as_typed(database.path).column("amount")) == "category 10|7.25|0.1");
  CHECK(cells_of(import_file(database.path, {{"as-category", Names{"qty"}}}).table.column("qty")) == "category 2||");
}

TEST_CASE("tables and views are listed, and chosen whatever their names") {
  const LiveDatabase database(R"(CREATE TABLE [odd "name"; --]([a b]); INSERT INTO [odd "name"; --] VALUES (1);)"
                              "CREATE VIEW Twice AS SELECT 2 AS n;");
  CHECK(source_kind(database.path) == SourceKind::Database);
  CHECK(database_tables(database.path).at(1).is_view);
  const Refusal question = database.refusal();
  CHECK_THAT(question.what(), mentions("Twice"));
  CHECK(cells_of(import_file(database.path, question.remedies().at(0).changes).table) == "a b: number 1");
  CHECK(cells_of(import_file(database.path, {{"table", "twice"s}}).table) == "n: number 2");
  CHECK_THAT(database.refusal({{"table", "Thrice"s}}).what(), mentions("no table named “Thrice”"));
}

TEST_CASE("rows still in the write-ahead log are read") {
  const LiveDatabase database(
      "PRAGMA journal_mode = WAL; CREATE TABLE t(n); INSERT INTO t VALUES (1); PRAGMA wal_checkpoint(TRUNCATE);"
      "INSERT INTO t VALUES (2);");
  const std::string before = content_of(database.path);
  CHECK(cells_of(import_file(database.path).table) == "n: number 1|2");
  CHECK(content_of(database.path) == before);
}

TEST_CASE("a query may only read, and can be previewed and cancelled") {
  const LiveDatabase database("CREATE TABLE t(n); INSERT INTO t VALUES (1), (2);");
  CHECK(cells_of(import_file(database.path, {{"query", "SELECT n, n * 2 AS n FROM t;"s}}).table) ==
        "n: number 1|2; n_2: number 2|4");
  CHECK(database.refusal({{"query", "DELETE FROM t RETURNING *"s}}).setting() == "query");
  CHECK_THAT(database.refusal({{"query", "SELECT \"m\" FROM t"s}}).what(), mentions("no such column"));
  CHECK_THAT(database.refusal({{"query", "SELECT n FROM t WHERE n > 2"s}}).what(), mentions("no rows"));

  const Values endless{{"query", "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT n FROM c"s}};
  const Preview preview = preview_file(database.path, endless);
  CHECK(preview.source.table.rows() == 1000);
  CHECK_FALSE(preview.is_whole);

  std::stop_source stop;
  int reports = 0;
  const Progress progress({.advanced =
                               [&](double, std::string_view) {
                                 if (++reports == 3) stop.request_stop();
                               }},
                          stop.get_token());
  CHECK_THROWS_AS(import_file(database.path, endless, progress), Cancelled);
}

TEST_CASE("a locked or damaged database gets a clear message") {
  const LiveDatabase database("CREATE TABLE t(n); INSERT INTO t VALUES (1);");
  const std::string bytes = content_of(database.path);
  for (const std::string& damaged : {bytes.substr(0, 200) + std::string(bytes.size() - 200, '\x7F'),
                                     bytes.substr(0, 16) + std::string(500, '\x7F')}) {
    CHECK_THAT(refusal_of([&] { import_file(database.scratch.write("bad.db", damaged)); }).what(),
               mentions("bad.db") && (mentions("damaged") || mentions("not a database")));
  }
  database.writer.execute("BEGIN EXCLUSIVE");
  CHECK_THAT(database.refusal().what(), mentions("locked"));
}

}  // namespace assay::test
