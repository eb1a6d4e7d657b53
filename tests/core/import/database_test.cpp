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

  explicit LiveDatabase(const std::string& sql) {
    writer.allow_double_quoted_text();
    writer.execute("PRAGMA synchronous = OFF; PRAGMA trusted_schema = ON;" + sql);
  }

  Refusal refusal(const Values& options = {}) const {
    return refusal_of([&] { import_file(path, options); });
  }
};

Names files_in(const Scratch& folder) {
  Names names;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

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
  CHECK(cells_of(SourceCells(database.path).as_typed().column("amount")) == "category 10|7.25|0.1");
  CHECK(cells_of(import_file(database.path, {{"as-category", Names{"qty"}}}).table.column("qty")) == "category 2||");
}

TEST_CASE("tables and views are listed, and chosen whatever their names") {
  const LiveDatabase database(R"(CREATE TABLE [odd "name"; --]([a b]); INSERT INTO [odd "name"; --] VALUES (1);)"
                              "CREATE VIEW Twice AS SELECT 2 AS n;");
  CHECK(list_tables(database.path).at(1).is_view);
  const Refusal question = database.refusal();
  CHECK_THAT(question.what(), mentions("Twice"));
  CHECK(cells_of(import_file(database.path, question.remedies().at(0).changes).table) == "a b: number 1");
  CHECK(cells_of(import_file(database.path, {{"table", "twice"s}}).table) == "n: number 2");
  CHECK_THAT(database.refusal({{"table", "Thrice"s}}).what(), mentions("no table named “Thrice”"));
}

TEST_CASE("each kind of file has its own options") {
  const LiveDatabase database("CREATE TABLE t(n)");
  const auto first_keys = [](const std::vector<Field>& fields) {
    return Names{fields.at(0).key, fields.at(1).key, fields.at(2).key, fields.at(3).key};
  };
  const auto text = database.scratch.write("data.csv", "a\n1\n");
  CHECK(first_keys(import_fields()) == Names{"table", "query", "server-rows", "separator"});
  CHECK(first_keys(import_fields_for(database.path)) == Names{"table", "query", "decimal-mark", "date-order"});
  CHECK(first_keys(import_fields_for(text)) == Names{"table", "separator", "encoding", "header-line"});
  CHECK(list_tables(text).empty());
}

TEST_CASE("rows still in the write-ahead log are read") {
  const LiveDatabase database(
      "PRAGMA journal_mode = WAL; CREATE TABLE t(n); INSERT INTO t VALUES (1); PRAGMA wal_checkpoint(TRUNCATE);"
      "INSERT INTO t VALUES (2);");
  const std::string before = content_of(database.path);
  CHECK(cells_of(import_file(database.path).table) == "n: number 1|2");
  CHECK(content_of(database.path) == before);
}

TEST_CASE("a query that multiplies rows past the limit is refused before they are read") {
  const LiveDatabase database(
      "CREATE TABLE t AS WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 800) SELECT n FROM c");
  CHECK(import_file(database.path, {{"query", "SELECT a.n FROM t a, t b; "s}}).table.rows() == 640'000);
  CHECK_THAT(database.refusal({{"query", "SELECT a.n FROM t a, t b, t c -- all"s}}).what(),
             mentions("the query's result has more than 200,000,000 rows"));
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

TEST_CASE("a stored number is never parsed again") {
  const LiveDatabase database(
      "CREATE TABLE t(x, kind); INSERT INTO t VALUES (4.321, 7), ('4.321', '7'), ('0,5', 'b'), (-999, 'c');");
  CHECK(cells_of(import_file(database.path).table) == "x: number 4.321|4321|0.5|-999; kind: category 7|7|b|c");
  CHECK(import_file(database.path).table.column("kind").levels().size() == 3);
  CHECK(SourceCells(database.path).as_typed().column("x").levels().size() == 3);
  CHECK(cells_of(SourceCells(database.path).import({}).table.column("x")) == "number 4.321|4321|0.5|-999");
  const Values stored_only{
      {"query", "SELECT x FROM t WHERE typeof(x) != 'text'"s}, {"decimal-mark", "comma"s}, {"missing", Names{"-999"}}};
  CHECK(cells_of(import_file(database.path, stored_only).table) == "x: number 4.321|");
}

TEST_CASE("a schema may use JSON, full-text search, generated columns and indexes on expressions") {
  const LiveDatabase database(R"(
      CREATE TABLE events(body TEXT, size AS (json_array_length(body, '$.items')));
      CREATE INDEX by_first ON events(json_extract(body, '$.items[0]'));
      INSERT INTO events VALUES ('{"items": [3, 4]}'), ('{"items": [5]}');
      CREATE VIEW items AS SELECT value FROM events, json_each(body, '$.items');
      CREATE VIRTUAL TABLE notes USING fts5(text);
      INSERT INTO notes VALUES ('late parcel'), ('all well');
      CREATE VIEW late AS SELECT text, "yes" AS is_late FROM notes WHERE notes MATCH 'late';)");
  const auto table = [&](const std::string& name) { return import_file(database.path, {{"table", name}}).table; };
  CHECK(cells_of(table("events").column("size")) == "number 2|1");
  CHECK(cells_of(table("items")) == "value: number 3|4|5");
  CHECK(cells_of(table("late")) == "text: category late parcel; is_late: category yes");
  CHECK(list_tables(database.path).size() == 4);
}

TEST_CASE("reading a database in WAL mode makes and removes no file, and misses no row") {
  const LiveDatabase live(
      "PRAGMA journal_mode = WAL; CREATE TABLE t(n); INSERT INTO t VALUES (1);"
      "PRAGMA wal_checkpoint(TRUNCATE); INSERT INTO t VALUES (2);");
  for (const Names& endings : {Names{""}, Names{"", "-wal"}, Names{"", "-shm", "-wal"}}) {
    const Scratch backup;
    const std::string name = "100% #1?.db";
    for (const std::string& ending : endings) backup.write(name + ending, content_of(live.path.string() + ending));
    const Names before = files_in(backup);
    CHECK(cells_of(import_file(backup.path(name)).table) == (endings.size() == 1 ? "n: number 1" : "n: number 1|2"));
    CHECK(files_in(backup) == before);
    for (const std::string& ending : endings) {
      CHECK((content_of(backup.path(name + ending)) == content_of(live.path.string() + ending)));
    }
  }
}

TEST_CASE("a database that is read without locks is refused if it changes meanwhile") {
  const Scratch scratch;
  const auto write = [&](const std::string& sql) {
    sqlite::Database(scratch.path("log.db"), sqlite::Access::ReadWrite).execute(sql);
  };
  write("PRAGMA journal_mode = WAL; CREATE TABLE t(n); INSERT INTO t VALUES (1)");
  const sqlite::Database reader(scratch.path("log.db"), sqlite::Access::ReadOnly);
  sqlite::Statement rows = reader.prepare("SELECT n FROM t");
  REQUIRE(rows.step());
  write("INSERT INTO t VALUES (zeroblob(50000))");
  CHECK_THAT(refusal_of([&] { rows.step(); }).what(), mentions("changed while it was being read"));
}

}  // namespace assay::test
