#pragma once

#include <QProcess>
#include <functional>
#include <string>

#include "core/table/table.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

/// Scratch servers on 127.0.0.1, each started when first wanted and stopped when the tests end.
namespace assay::test {

/// A port that nothing listens on, and a socket that holds it until it is closed.
struct BoundPort {
  int socket = -1;
  int port = 0;
};
BoundPort bind_free_port();

class ScratchPostgreSql {
 public:
  ScratchPostgreSql();
  ~ScratchPostgreSql();

  /// Permitted, for a user who needs no password. The user `guarded` needs `open sesame@/`.
  const std::string& address() const { return address_; }
  int port() const { return port_; }

  /// Its own, for the name localhost.
  std::filesystem::path certificate() const { return folder_.path("server.crt"); }

  /// Through psql, which may write. Returns what it prints.
  std::string execute(const std::string& sql) const;

  void store(const std::string& name, const Table& table) const;

 private:
  Scratch folder_;
  QString programs_;
  QProcess server_;
  int port_ = 0;
  std::string address_;
};

class ScratchMariaDb {
 public:
  ScratchMariaDb();
  ~ScratchMariaDb();

  const std::string& address() const { return address_; }
  std::string execute(const std::string& sql) const;

 private:
  Scratch folder_;
  QProcess server_;
  std::string address_;
};

const ScratchPostgreSql& postgresql();
const ScratchMariaDb& mariadb();

/// The options that link `table` on PostgreSQL and, if ASSAY_TEST_TRINO gives a cluster's address, a query on Trino.
struct ServedTable {
  std::string address;
  Values options;
};
std::vector<ServedTable> served(const Table& table);

/// Each row as text, sorted, with numbers to twelve digits. The first line has the names and types.
Names sorted_rows(const Table& table);

/// Polls for up to half a minute.
bool comes_true(const std::function<bool()>& condition);

}  // namespace assay::test
