#include "core/server/odbc.h"

#include <sql.h>
#include <sqlext.h>

#include <array>
#include <bit>
#include <thread>
#include <tuple>

#include "core/base/lists.h"
#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/server/drivers.h"
#include "core/server/sql.h"

namespace assay::server {
namespace {

using OdbcBuffer = std::array<SQLCHAR, 1024>;

std::string text_in(const OdbcBuffer& buffer) { return {buffer.begin(), std::ranges::find(buffer, 0)}; }

/// ODBC's functions take no const, and take numbers as pointers.
SQLCHAR* odbc_text(std::string& text) { return text.empty() ? nullptr : reinterpret_cast<SQLCHAR*>(text.data()); }
SQLPOINTER odbc_number(std::uintptr_t number) { return std::bit_cast<SQLPOINTER>(number); }

class OdbcHandle {
 public:
  OdbcHandle(SQLSMALLINT type, SQLHANDLE parent) : type_(type) {
    if (!SQL_SUCCEEDED(SQLAllocHandle(type, parent, &handle_))) refuse("ODBC cannot be started.");
    if (type == SQL_HANDLE_ENV) SQLSetEnvAttr(handle_, SQL_ATTR_ODBC_VERSION, odbc_number(SQL_OV_ODBC3), 0);
  }
  OdbcHandle(const OdbcHandle&) = delete;
  OdbcHandle& operator=(const OdbcHandle&) = delete;
  ~OdbcHandle() { SQLFreeHandle(type_, handle_); }

  SQLHANDLE get() const { return handle_; }

  std::string error() const {
    OdbcBuffer message{};
    SQLGetDiagRec(type_, handle_, 1, nullptr, nullptr, message.data(), sizeof message, nullptr);
    return text_in(message);
  }

 private:
  SQLSMALLINT type_;
  SQLHANDLE handle_ = nullptr;
};

CellType odbc_type(SQLSMALLINT type) {
  switch (type) {
    case SQL_TINYINT:
    case SQL_SMALLINT:
    case SQL_INTEGER:
    case SQL_BIGINT:
      return CellType::Integer;
    case SQL_DECIMAL:
    case SQL_NUMERIC:
      return CellType::Decimal;
    case SQL_REAL:
      return CellType::Single;
    case SQL_FLOAT:
    case SQL_DOUBLE:
      return CellType::Double;
    case SQL_TYPE_DATE:
    case SQL_TYPE_TIMESTAMP:
      return CellType::Time;
    default:
      return CellType::Text;
  }
}

class Odbc final : public Connection {
 public:
  Odbc(Address address, std::string password) : address_(std::move(address)) {
    SQLHANDLE handle = connection_.get();
    SQLSetConnectAttr(handle, SQL_ATTR_LOGIN_TIMEOUT, odbc_number(connecting_patience.count()), 0);
    if (!SQL_SUCCEEDED(SQLConnect(handle, odbc_text(address_.host), SQL_NTS, odbc_text(address_.user), SQL_NTS,
                                  odbc_text(password), SQL_NTS))) {
      refuse_connection(address_, connection_.error());
    }
    // A driver may take the first as a mere hint, so nothing is ever committed either.
    SQLSetConnectAttr(handle, SQL_ATTR_ACCESS_MODE, odbc_number(SQL_MODE_READ_ONLY), 0);
    SQLSetConnectAttr(handle, SQL_ATTR_AUTOCOMMIT, odbc_number(SQL_AUTOCOMMIT_OFF), 0);
    // Standard SQL, which a database without transactions refuses.
    std::string read_only = "SET TRANSACTION READ ONLY";
    SQLExecDirect(OdbcHandle(SQL_HANDLE_STMT, handle).get(), odbc_text(read_only), SQL_NTS);
  }
  Odbc(const Odbc&) = delete;
  Odbc& operator=(const Odbc&) = delete;
  ~Odbc() override {
    SQLEndTran(SQL_HANDLE_DBC, connection_.get(), SQL_ROLLBACK);
    SQLDisconnect(connection_.get());
  }

  std::vector<ServerTable> tables(const Progress& progress) override {
    const std::string mark(trimmed(info(SQL_IDENTIFIER_QUOTE_CHAR)));
    const std::string database = info(SQL_DATABASE_NAME);
    std::vector<ServerTable> found;
    const auto add = [&](Cells cells) {
      const std::string catalog(cells[0].value_or(""));
      const std::string schema(cells[1].value_or(""));
      ServerTable table{.schema = schema.empty() ? catalog : schema,
                        .name = repaired_utf8(cells[2].value_or("")),
                        .is_view = cells[3] == "VIEW",
                        .is_in_default_schema = schema.empty() && (catalog.empty() || catalog == database)};
      for (const std::string& part : {catalog, schema, table.name}) {
        if (!part.empty())
          table.sql += (table.sql.empty() ? "" : ".") + (mark.empty() ? part : enclosed(part, mark[0]));
      }
      found.push_back(std::move(table));
    };
    const OdbcHandle statement(SQL_HANDLE_STMT, connection_.get());
    std::string types = "TABLE,VIEW";
    check(SQLTables(statement.get(), nullptr, 0, nullptr, 0, nullptr, 0, odbc_text(types), SQL_NTS), statement,
          progress);
    receive(statement, {.columns = [](const auto&) {}, .row = add}, progress);
    std::ranges::sort(found, {}, [](const ServerTable& table) { return std::tie(table.schema, table.name); });
    return found;
  }

 private:
  std::string info(SQLUSMALLINT what) const {
    OdbcBuffer text{};
    SQLGetInfo(connection_.get(), what, text.data(), sizeof text, nullptr);
    return text_in(text);
  }

  void check(SQLRETURN outcome, const OdbcHandle& statement, const Progress& progress) const {
    progress.check();
    if (!SQL_SUCCEEDED(outcome)) refuse_reading(address_, statement.error());
  }

  /// A long cell comes in pieces. False for a NULL.
  bool read_cell(const OdbcHandle& statement, std::size_t column, std::string& text, const Progress& progress) const {
    text.clear();
    for (std::array<char, 4096> piece;;) {
      SQLLEN left = 0;
      const SQLRETURN outcome = SQLGetData(statement.get(), static_cast<SQLUSMALLINT>(column + 1), SQL_C_CHAR,
                                           piece.data(), sizeof piece, &left);
      if (outcome == SQL_NO_DATA) return true;
      check(outcome, statement, progress);
      if (left == SQL_NULL_DATA) return false;
      const bool is_last = left != SQL_NO_TOTAL && left < std::ssize(piece);
      text.append(piece.data(), is_last ? static_cast<std::size_t>(left) : piece.size() - 1);
      if (is_last) return true;
    }
  }

  std::vector<ResultColumn> columns_of(const OdbcHandle& statement, const Progress& progress) const {
    SQLSMALLINT count = 0;
    check(SQLNumResultCols(statement.get(), &count), statement, progress);
    std::vector<ResultColumn> columns;
    for (SQLUSMALLINT i = 1; i <= count; ++i) {
      OdbcBuffer name{};
      SQLSMALLINT type = 0;
      check(SQLDescribeCol(statement.get(), i, name.data(), sizeof name, nullptr, &type, nullptr, nullptr, nullptr),
            statement, progress);
      columns.push_back({text_in(name), odbc_type(type)});
    }
    return columns;
  }

  void receive(const OdbcHandle& statement, const Receiver& receiver, const Progress& progress) const {
    const std::vector<ResultColumn> columns = columns_of(statement, progress);
    receiver.columns(columns);
    Names row(columns.size());
    std::vector<std::optional<std::string_view>> cells(columns.size());
    for (std::size_t count = 0; count != receiver.most_rows; ++count) {
      const SQLRETURN outcome = SQLFetch(statement.get());
      if (outcome == SQL_NO_DATA) return progress.check();
      check(outcome, statement, progress);
      for (std::size_t i = 0; i < row.size(); ++i) {
        cells[i].reset();
        if (read_cell(statement, i, row[i], progress)) cells[i] = row[i];
      }
      receiver.row(cells);
    }
  }

  void run(const std::string& sql, const Receiver& receiver, const Progress& progress) override {
    // Some databases take several statements at once, of which a later one might commit.
    if (holds_several_statements(sql)) refuse_writing();
    const OdbcHandle statement(SQL_HANDLE_STMT, connection_.get());
    // ODBC's calls block, and only another thread can cancel one.
    const std::jthread watcher([&](const std::stop_token& ended) {
      while (!ended.stop_requested()) {
        if (progress.is_stopped()) SQLCancel(statement.get());
        std::this_thread::sleep_for(time_between_checks);
      }
    });
    if (receiver.most_rows) SQLSetStmtAttr(statement.get(), SQL_ATTR_MAX_ROWS, odbc_number(*receiver.most_rows), 0);
    std::string text = sql;
    check(SQLPrepare(statement.get(), odbc_text(text), SQL_NTS), statement, progress);
    if (columns_of(statement, progress).empty()) refuse_writing();  // such as SELECT INTO
    check(SQLExecute(statement.get()), statement, progress);
    receive(statement, receiver, progress);
  }

  static bool holds_several_statements(std::string_view sql) {
    // Databases differ on comments, escapes and other quotes, and any of them may hold a quote that opens no text.
    const bool has_other_marks = sql.find_first_of("\\#[$") != std::string_view::npos ||
                                 sql.find("--") != std::string_view::npos || sql.find("/*") != std::string_view::npos;
    if (has_other_marks) return contains(sql, ';');
    char open_quote = 0;
    for (const char c : sql) {
      if (open_quote == 0 && c == ';') return true;
      if (c == open_quote) {
        open_quote = 0;
      } else if (open_quote == 0 && (c == '\'' || c == '"' || c == '`')) {
        open_quote = c;
      }
    }
    return false;
  }

  Address address_;
  OdbcHandle environment_{SQL_HANDLE_ENV, nullptr};
  OdbcHandle connection_{SQL_HANDLE_DBC, environment_.get()};
};

}  // namespace

std::unique_ptr<Connection> connect_by_odbc(const Address& address, const std::string& password) {
  return std::make_unique<Odbc>(address, password);
}

Names odbc_sources() {
  const OdbcHandle environment(SQL_HANDLE_ENV, nullptr);
  Names names;
  OdbcBuffer name{};
  OdbcBuffer driver{};
  while (SQL_SUCCEEDED(SQLDataSources(environment.get(), SQL_FETCH_NEXT, name.data(), sizeof name, nullptr,
                                      driver.data(), sizeof driver, nullptr))) {
    names.push_back(text_in(name));
  }
  return names;
}

}  // namespace assay::server
