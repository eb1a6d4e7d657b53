#include <future>

#include "core/import/import.h"
#include "core/import/preview.h"
#include "core/server/access.h"
#include "tests/servers/support.h"

namespace assay::test {
namespace {

Table queried(const std::string& address, const std::string& query, const Progress& progress = {}) {
  return import_file(address, {{"query", query}, {"server-rows", std::string("copy")}}, progress).table;
}

std::string failure_of(const std::string& address, const std::string& query) {
  return refusal_of([&] { queried(address, query); }).what();
}

}  // namespace

TEST_CASE("An address is written again without its password") {
  const auto [typed, kept, password] = GENERATE(table<std::string, std::string, std::string>({
      {"postgres://ann:p@ss/w:rd@db.example.com:5433/my%20shop", "postgresql://ann@db.example.com:5433/my%20shop",
       "p@ss/w:rd"},
      {"postgresql://[::1]/shop?user=ann&password=a@b&sslmode=require", "postgresql://ann@[::1]/shop?sslmode=require",
       "a@b"},
      {"trino://ann%40x.org:%31@lake/hive/sales", "trino://ann%40x.org@lake/hive/sales", "1"},
      {"odbc:ann:a;b=c@Our shop", "odbc:ann@Our shop", "a;b=c"},
  }));
  CHECK(server::without_password(typed) == kept);
  CHECK(server::parse_locator(typed).password == password);
  CHECK(server::parse_locator(kept).address == server::parse_locator(typed).address);
}

TEST_CASE("A mistyped address is not repeated") {
  const std::string typed =
      GENERATE("postgresql://ann:secret/shop", "odbc:DSN=shop;PWD=secret", "trino://a@h?pwd=secret", "odbc:ann:secret",
               "odbc:ann:a@shop;PWD=secret", "postgresql://h/shop?options=x&password=secret@1");
  CHECK_THAT(refusal_of([&] { server::parse_locator(typed); }).what(), !mentions("secret"));
}

TEST_CASE("Only a server on this computer goes unchecked by default") {
  const auto encryption = [](const std::string& typed) {
    return server::parse_locator(typed).address.encryption_in_force();
  };
  CHECK(encryption("trino://ann@lake.example.com") == server::Encryption::Checked);
  CHECK(encryption("postgresql://localhost.example.com/shop") == server::Encryption::Checked);
  CHECK(encryption("postgresql://localhost/shop") == server::Encryption::Off);
}

TEST_CASE("PostgreSQL's types are read exactly, whatever its settings") {
  const Table table =
      queried(postgresql().address(),
              "SELECT 1.10::numeric AS n, 9007199254740993 AS id, true AS b, 1.1::real AS r, 'NaN'::float8 AS f, "
              "timestamptz '2024-03-01 09:30+02' AS at, date '2024-03-02' AS day, 'Zoë ''1''' AS t; ");
  CHECK(table.column("n").numbers()[0] == 1.1);
  CHECK(table.column("r").numbers()[0] == 1.1);
  CHECK(table.column("f").is_blank_at(0));
  CHECK(table.column("id").text(0) == "9007199254740993");
  CHECK(table.column("b").text(0) == "true");
  CHECK(table.column("at").numbers()[0] == 1'709'278'200);
  CHECK(table.column("day").numbers()[0] == 1'709'337'600);
  CHECK(table.column("t").text(0) == "Zoë '1'");
}

TEST_CASE("Tables are found in any schema, under any name") {
  postgresql().execute(
      R"(CREATE SCHEMA "Sa.les"; CREATE VIEW "Sa.les"."a ""b" AS SELECT generate_series(1, 1500) AS n)");
  const std::string name = "Sa.les.a \"b";
  CHECK(item_with(list_tables(postgresql().address()), name, &TableEntry::name).is_view);
  CHECK(import_file(postgresql().address(), {{"table", name}}).table.rows() == 1500);
  const Preview start = preview_file(postgresql().address(), {{"table", name}});
  CHECK(start.source.table.rows() == 1000);
  CHECK(!start.is_whole);
}

TEST_CASE("PostgreSQL is never changed") {
  postgresql().execute("DROP TABLE IF EXISTS kept; CREATE TABLE kept AS SELECT 1 AS n");
  for (const char* query : {"DELETE FROM kept RETURNING 1", "WITH d AS (DELETE FROM kept RETURNING 1) SELECT * FROM d",
                            "SELECT 1; COMMIT; DELETE FROM kept", "SELECT * INTO other FROM kept"}) {
    CHECK_THAT(failure_of(postgresql().address(), query), mentions("read"));
  }
  CHECK(postgresql().execute("SELECT count(*), to_regclass('other') FROM kept") == "1|");
}

TEST_CASE("A password is used, and written nowhere") {
  const auto with = [](const std::string& password) {
    return server::permitted(
        fmt::format("postgresql://guarded{}@127.0.0.1:{}/postgres", password, postgresql().port()));
  };
  CHECK_THAT(failure_of(with(":mistyped"), "SELECT 1"), mentions("Cannot connect") && !mentions("mistyped"));
  CHECK_THAT(import_file(with(":open sesame@/"), {{"query", std::string("SELECT 1")}}).path, !mentions("sesame"));
  qputenv("ASSAY_PASSWORD", "open sesame@/");
  CHECK(queried(with(""), "SELECT 1").rows() == 1);
  qunsetenv("ASSAY_PASSWORD");
}

TEST_CASE("A certificate must be trusted, and be the host's") {
  const auto at = [](const std::string& host, const std::string& parameters) {
    return server::permitted(
        fmt::format("postgresql://analyst@{}:{}/postgres?{}", host, postgresql().port(), parameters));
  };
  const std::string trusted = "sslrootcert=" + postgresql().certificate().string();
  const std::string query = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
  CHECK(queried(at("localhost", trusted), query).column("ssl").text(0) == "true");
  CHECK_THAT(failure_of(at("127.0.0.1", trusted), query), mentions("does not match"));
  CHECK_THAT(failure_of(at("localhost", "sslmode=verify-full"), query), mentions("certificate"));
}

TEST_CASE("A server that was not asked for is not contacted") {
  CHECK_THAT(failure_of(fmt::format("postgresql://analyst@127.0.0.1:{}/template1", postgresql().port()), "SELECT 1"),
             mentions("only to those that you ask for"));
}

TEST_CASE("A query on PostgreSQL ends in an error or a cancel, and never in fewer rows") {
  const std::string running = "FROM pg_stat_activity WHERE application_name = 'Assay' AND wait_event = 'PgSleep'";
  const auto count_is = [&](const char* count) {
    return comes_true([&] { return postgresql().execute("SELECT count(*) " + running) == count; });
  };
  const std::stop_source stop;
  auto reading = std::async(std::launch::async, [&, address = postgresql().address()] {
    return queried(address,
                   "SELECT n, pg_sleep(CASE WHEN n = 5000 THEN 100 ELSE 0 END) FROM generate_series(1, 5001) n",
                   {{}, stop.get_token()});
  });
  REQUIRE(count_is("1"));
  SECTION("cancelled") {
    std::stop_source(stop).request_stop();
    CHECK_THROWS_AS(reading.get(), Cancelled);
  }
  SECTION("dropped") {
    postgresql().execute("SELECT pg_terminate_backend(pid) " + running);
    CHECK_THROWS_AS(reading.get(), Refusal);
  }
  CHECK(count_is("0"));
}

TEST_CASE("MariaDB is read through ODBC, and never changed") {
  mariadb().execute(
      "USE shop; CREATE TABLE `Our orders` (id BIGINT, price DECIMAL(6, 2), placed DATETIME, note TEXT) ENGINE = "
      "MyISAM;"
      "INSERT INTO `Our orders` VALUES (9007199254740993, 1.10, '2024-03-01 07:30', REPEAT('é', 5000)), (1, NULL, "
      "NULL, '')");
  const Table table = import_file(mariadb().address(), {{"table", std::string("Our orders")}}).table;
  CHECK(table.column("id").text(0) == "9007199254740993");
  CHECK(table.column("price").numbers()[0] == 1.1);
  CHECK(table.column("price").is_blank_at(1));
  CHECK(table.column("placed").numbers()[0] == 1'709'278'200);
  CHECK(table.column("note").text(0).size() == 10'000);
  for (const char* query :
       {"DELETE FROM `Our orders` RETURNING 1", "SELECT 1; DELETE FROM `Our orders`", "SELECT 1 INTO @kept"}) {
    CHECK_THAT(failure_of(mariadb().address(), query), mentions("read"));
  }
  CHECK_THAT(failure_of(mariadb().address(), "SELECT 1 /* it's */; DELETE FROM `Our orders`"),
             mentions("never changes"));
  CHECK(mariadb().execute("SELECT count(*) FROM shop.`Our orders`") == "2");
}

TEST_CASE("A query through ODBC ends in an error or a cancel") {
  const std::string running = "FROM information_schema.processlist WHERE state = 'User sleep'";
  const auto count_is = [&](const char* count) {
    return comes_true([&] { return mariadb().execute("SELECT count(*) " + running) == count; });
  };
  const std::stop_source stop;
  auto reading = std::async(std::launch::async, [&, address = mariadb().address()] {
    return queried(address, "SELECT seq, SLEEP(IF(seq = 5000, 100, 0)) FROM seq_1_to_5001", {{}, stop.get_token()});
  });
  REQUIRE(count_is("1"));
  SECTION("cancelled") {
    std::stop_source(stop).request_stop();
    CHECK_THROWS_AS(reading.get(), Cancelled);
  }
  SECTION("dropped") {
    mariadb().execute("KILL " + mariadb().execute("SELECT id " + running));
    CHECK_THROWS_AS(reading.get(), Refusal);
  }
  CHECK(count_is("0"));
}

}  // namespace assay::test
