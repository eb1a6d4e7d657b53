#include "tests/servers/support.h"

#include <netinet/in.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "core/base/wording.h"
#include "core/server/access.h"
#include "core/server/sql.h"

namespace assay::test {
namespace {

QString qt_path(const std::filesystem::path& path) { return QString::fromStdString(path.string()); }

/// Database servers refuse to run as root.
void start_unprivileged(QProcess& process, const QString& program, const QStringList& arguments,
                        const Scratch& folder) {
  const passwd* nobody = getuid() == 0 ? getpwnam("nobody") : nullptr;
  const uid_t user = nobody ? nobody->pw_uid : getuid();
  const gid_t group = nobody ? nobody->pw_gid : getgid();
  if (chown(folder.path().c_str(), user, group) != 0) FAIL("cannot hand over the folder");
  process.setWorkingDirectory(qt_path(folder.path()));
  process.setChildProcessModifier([user, group] {
    if (setgid(group) != 0 || setuid(user) != 0) _exit(1);
    prctl(PR_SET_PDEATHSIG, SIGQUIT);
  });
  process.start(program, arguments);
}

std::string output_of(QProcess& process) {
  constexpr int patience_milliseconds = 120'000;
  process.closeWriteChannel();
  const bool has_ended = process.waitForFinished(patience_milliseconds);
  INFO(process.program().toStdString() << ": " << process.readAllStandardError().toStdString());
  REQUIRE((has_ended && process.exitCode() == 0));
  return process.readAllStandardOutput().trimmed().toStdString();
}

std::string run_tool(const QString& program, const QStringList& arguments, const std::string& input = {}) {
  QProcess process;
  process.start(program, arguments);
  process.write(QByteArray::fromStdString(input));
  return output_of(process);
}

void run_unprivileged(const QString& program, const QStringList& arguments, const Scratch& folder) {
  QProcess process;
  start_unprivileged(process, program, arguments, folder);
  output_of(process);
}

std::string values_query(const Table& table, server::Dialect dialect) {
  const server::Sql sql(dialect);
  Names rows;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    Names cells;
    for (const Column& column : table.columns()) cells.push_back(sql.cell(column, row));
    rows.push_back("(" + joined(cells, ", ") + ")");
  }
  Names names;
  for (const Column& column : table.columns()) names.push_back(server::sql_name(column.name()));
  return fmt::format("SELECT * FROM (VALUES {}) v ({})", joined(rows, ", "), joined(names, ", "));
}

}  // namespace

BoundPort bind_free_port() {
  BoundPort bound{.socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  sockaddr_in place{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof place;
  REQUIRE(bind(bound.socket, reinterpret_cast<sockaddr*>(&place), size) == 0);
  getsockname(bound.socket, reinterpret_cast<sockaddr*>(&place), &size);
  bound.port = ntohs(place.sin_port);
  return bound;
}

ScratchPostgreSql::ScratchPostgreSql() : programs_(QString::fromStdString(run_tool("pg_config", {"--bindir"}))) {
  run_unprivileged(programs_ + "/initdb",
                   {"-D", "data", "-U", "analyst", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"}, folder_);
  run_unprivileged("openssl",
                   {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-subj",
                    "/CN=localhost", "-keyout", "server.key", "-out", "server.crt"},
                   folder_);
  folder_.write("data/pg_hba.conf",
                "host all guarded 127.0.0.1/32 scram-sha-256\nhost all analyst 127.0.0.1/32 trust\n");
  const BoundPort bound = bind_free_port();
  close(bound.socket);
  port_ = bound.port;
  server_.setStandardErrorFile(QProcess::nullDevice());
  start_unprivileged(
      server_, programs_ + "/postgres",
      {"-D", "data", "-h", "127.0.0.1", "-p", QString::number(port_), "-k", "", "-F", "-l", "--jit=off",
       "--ssl_cert_file=../server.crt", "--ssl_key_file=../server.key", "--timezone=Asia/Tokyo", "--datestyle=German"},
      folder_);
  address_ = server::permitted(fmt::format("postgresql://analyst@127.0.0.1:{}/postgres", port_));
  REQUIRE(comes_true(
      [&] { return QProcess::execute(programs_ + "/pg_isready", {"-qd", QString::fromStdString(address_)}) == 0; }));
  execute("CREATE USER guarded PASSWORD 'open sesame@/' IN ROLE pg_read_all_data");
}

ScratchPostgreSql::~ScratchPostgreSql() {
  if (server_.processId() > 0) kill(static_cast<pid_t>(server_.processId()), SIGQUIT);
  server_.waitForFinished();
}

std::string ScratchPostgreSql::execute(const std::string& sql) const {
  return run_tool(programs_ + "/psql", {"-qAtX", "-v", "ON_ERROR_STOP=1", QString::fromStdString(address_)},
                  "SET client_encoding = 'UTF8';" + sql);
}

void ScratchPostgreSql::store(const std::string& name, const Table& table) const {
  execute(fmt::format("DROP TABLE IF EXISTS {0}; CREATE TABLE {0} AS {1}", server::sql_name(name),
                      values_query(table, server::Dialect::PostgreSql)));
}

ScratchMariaDb::ScratchMariaDb() {
  const std::string socket = folder_.path("socket");
  qputenv(
      "ODBCINI",
      folder_
          .write("odbc.ini", "[Scratch shop]\nDriver=MariaDB Unicode\nDatabase=shop\nCharset=utf8mb4\nSocket=" + socket)
          .c_str());
  server_.setStandardErrorFile(QProcess::nullDevice());
  start_unprivileged(
      server_, "/usr/sbin/mariadbd",
      {"--no-defaults", "--datadir=" + qt_path(folder_.path()), "--socket=" + qt_path(socket), "--skip-networking",
       "--skip-grant-tables", "--innodb-log-file-size=4M", "--character-set-server=utf8mb4"},
      folder_);
  REQUIRE(comes_true([&] { return std::filesystem::exists(socket); }));
  execute("CREATE DATABASE shop");
  address_ = server::permitted("odbc:Scratch shop");
}

ScratchMariaDb::~ScratchMariaDb() {
  server_.kill();
  server_.waitForFinished();
}

std::string ScratchMariaDb::execute(const std::string& sql) const {
  return run_tool("mariadb",
                  {"--no-defaults", "-NB", "--default-character-set=utf8mb4", "-S", qt_path(folder_.path("socket"))},
                  sql);
}

const ScratchPostgreSql& postgresql() {
  static const ScratchPostgreSql server;
  return server;
}

const ScratchMariaDb& mariadb() {
  static const ScratchMariaDb server;
  return server;
}

std::vector<ServedTable> served(const Table& table) {
  static int count = 0;
  const std::string name = fmt::format("served {}", ++count);
  postgresql().store(name, table);
  std::vector<ServedTable> places{{postgresql().address(), {{"table", name}, {"server-rows", std::string("link")}}}};
  if (const char* trino = std::getenv("ASSAY_TEST_TRINO")) {
    places.push_back({server::permitted(trino),
                      {{"query", values_query(table, server::Dialect::Trino)}, {"server-rows", std::string("link")}}});
  }
  return places;
}

Names sorted_rows(const Table& table) {
  Names rows(table.rows() + 1);
  for (const Column& column : table.columns()) {
    rows[0] += fmt::format("{}: {}|", column.name(), type_name(column.type()));
    for (std::size_t row = 0; row < table.rows(); ++row) {
      const bool is_number = column.type() == ColumnType::Number && !column.is_blank_at(row);
      rows[row + 1] += (is_number ? fmt::format("{:.12g}", column.numbers()[row] + 0.0) : column.text(row)) + "|";
    }
  }
  std::sort(rows.begin() + 1, rows.end());
  return rows;
}

bool comes_true(const std::function<bool()>& condition) {
  for (int attempt = 0; attempt < 600; ++attempt) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return false;
}

}  // namespace assay::test
