#include <curl/curl.h>
#include <libpq-fe.h>
#include <poll.h>

#include <array>
#include <map>

#include "core/base/refusal.h"
#include "core/server/drivers.h"
#include "core/server/sql.h"

namespace assay::server {
namespace {

using PgResult = std::unique_ptr<PGresult, decltype(&PQclear)>;

/// The numbers of the built-in types are fixed, in pg_type.dat.
CellType postgresql_type(Oid type) {
  using enum CellType;
  static const std::map<Oid, CellType> types{
      {16, Boolean}, {20, Integer}, {21, Integer}, {23, Integer}, {25, Text},        {700, Single},  {701, Double},
      {1042, Text},  {1043, Text},  {1082, Time},  {1114, Time},  {1184, ZonedTime}, {1700, Decimal}};
  const auto found = types.find(type);
  return found == types.end() ? Other : found->second;
}

const char* ssl_mode(Encryption encryption) {
  if (encryption == Encryption::Checked) return "verify-full";
  return encryption == Encryption::Unchecked ? "require" : "disable";
}

/// Before version 16, libpq cannot find the system's certificates by itself.
const char* authorities_for(const Address& address) {
  if (address.encryption_in_force() != Encryption::Checked) return nullptr;
  return address.authority_file.empty() ? curl_version_info(CURLVERSION_NOW)->cainfo : address.authority_file.c_str();
}

class PostgreSql final : public Connection {
 public:
  PostgreSql(Address address, const std::string& password, const Progress& progress) : address_(std::move(address)) {
    const std::string port = address_.port == 0 ? "" : std::to_string(address_.port);
    const std::map<std::string, const char*> parameters{{"host", address_.host.c_str()},
                                                        {"port", port.c_str()},
                                                        {"dbname", address_.database.c_str()},
                                                        {"user", address_.user.c_str()},
                                                        {"password", password.c_str()},
                                                        {"sslmode", ssl_mode(address_.encryption_in_force())},
                                                        {"sslrootcert", authorities_for(address_)},
                                                        {"client_encoding", "UTF8"},
                                                        {"application_name", "Assay"},
                                                        {"keepalives_idle", "30"},
                                                        {"keepalives_interval", "10"}};
    std::vector<const char*> keys;
    std::vector<const char*> values;
    for (const auto& [key, value] : parameters) {
      keys.push_back(key.c_str());
      values.push_back(value);
    }
    keys.push_back(nullptr);
    handle_.reset(PQconnectStartParams(keys.data(), values.data(), /*expand_dbname=*/0));
    if (!handle_) throw std::bad_alloc();
    PQsetNoticeProcessor(handle_.get(), [](void*, const char*) {}, nullptr);
    finish_connecting(progress);
  }

  std::vector<ServerTable> tables(const Progress& progress) override {
    std::vector<ServerTable> found;
    for (const Names& row :
         texts("SELECT n.nspname, c.relname, c.relkind IN ('v', 'm'), pg_table_is_visible(c.oid) FROM pg_class c "
               "JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind IN ('r', 'p', 'f', 'v', 'm') "
               "AND n.nspname !~ '^(pg_|information_schema$)' AND has_any_column_privilege(c.oid, 'SELECT') ORDER BY "
               "1, 2",
               progress)) {
      found.push_back({row[0], row[1], sql_name(row[0]) + "." + sql_name(row[1]), row[2] == "true", row[3] == "true"});
    }
    return found;
  }

 private:
  bool is_ready(short events, const Progress& progress) const {
    progress.check();
    pollfd socket{.fd = PQsocket(handle_.get()), .events = events};
    return poll(&socket, 1, static_cast<int>(time_between_checks.count())) > 0;
  }

  void finish_connecting(const Progress& progress) {
    const auto deadline = std::chrono::steady_clock::now() + connecting_patience;
    auto state = PQstatus(handle_.get()) == CONNECTION_BAD ? PGRES_POLLING_FAILED : PGRES_POLLING_WRITING;
    while (state != PGRES_POLLING_OK) {
      if (state == PGRES_POLLING_FAILED) refuse_connection(address_, PQerrorMessage(handle_.get()));
      if (std::chrono::steady_clock::now() > deadline) refuse_connection(address_, "it does not answer.");
      if (is_ready(state == PGRES_POLLING_READING ? POLLIN : POLLOUT, progress)) state = PQconnectPoll(handle_.get());
    }
  }

  [[noreturn]] void refuse_broken() const {
    refuse_reading(address_, fmt::format("the connection was lost. {}", PQerrorMessage(handle_.get())));
  }

  /// Null after a statement's last.
  PgResult next_result(const Progress& progress) {
    while (PQisBusy(handle_.get())) {
      if (is_ready(POLLIN, progress) && !PQconsumeInput(handle_.get())) refuse_broken();
    }
    PgResult result(PQgetResult(handle_.get()), PQclear);
    if (!result || PQresultStatus(result.get()) != PGRES_FATAL_ERROR) return result;
    const char* message = PQresultErrorField(result.get(), PG_DIAG_MESSAGE_PRIMARY);
    if (!message) refuse_broken();
    refuse_reading(address_, fmt::format("{}.", message));
  }

  void execute(const char* commands, const Progress& progress) {
    if (!PQsendQuery(handle_.get(), commands)) refuse_broken();
    while (next_result(progress)) {
    }
  }

  /// The connection is then in no state for another query.
  void abandon() {
    std::array<char, 256> error{};
    const std::unique_ptr<PGcancel, decltype(&PQfreeCancel)> cancel(PQgetCancel(handle_.get()), PQfreeCancel);
    if (cancel) PQcancel(cancel.get(), error.data(), static_cast<int>(error.size()));
    handle_.reset();
  }

  /// False if the receiver wanted no more.
  bool receive(const Receiver& receiver, const Progress& progress) {
    std::vector<ResultColumn> columns;
    std::vector<std::optional<std::string_view>> cells;
    for (std::size_t count = 0; const PgResult result = next_result(progress); ++count) {
      const PGresult* row = result.get();
      if (count == 0) {
        for (int i = 0; i < PQnfields(row); ++i) columns.push_back({PQfname(row, i), postgresql_type(PQftype(row, i))});
        receiver.columns(columns);
      }
      if (PQntuples(row) == 0) continue;
      if (count == receiver.most_rows) return false;
      cells.clear();
      for (int i = 0; const ResultColumn& column : columns) {
        std::string_view text(PQgetvalue(row, 0, i), static_cast<std::size_t>(PQgetlength(row, 0, i)));
        if (column.type == CellType::Boolean) text = text == "t" ? "true" : "false";
        cells.push_back(PQgetisnull(row, 0, i++) ? std::nullopt : std::optional(text));
      }
      receiver.row(cells);
    }
    return true;
  }

  void run(const std::string& sql, const Receiver& receiver, const Progress& progress) override {
    try {
      // Nothing outlasts the transaction, so a pooler may share the session.
      execute(
          "BEGIN READ ONLY; SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'; SET LOCAL extra_float_digits = 3; "
          "SET LOCAL synchronize_seqscans = off",
          progress);
      // This form of the protocol takes one statement only.
      if (!PQsendQueryParams(handle_.get(), sql.c_str(), 0, nullptr, nullptr, nullptr, nullptr, 0)) refuse_broken();
      PQsetSingleRowMode(handle_.get());
      if (!receive(receiver, progress)) return abandon();
      execute("ROLLBACK", progress);
    } catch (...) {
      abandon();
      throw;
    }
  }

  Address address_;
  std::unique_ptr<PGconn, decltype(&PQfinish)> handle_{nullptr, PQfinish};
};

}  // namespace

std::unique_ptr<Connection> connect_to_postgresql(const Address& address, const std::string& password,
                                                  const Progress& progress) {
  return std::make_unique<PostgreSql>(address, password, progress);
}

}  // namespace assay::server
