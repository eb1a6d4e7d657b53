#include "core/sqlite/database.h"

#include <sqlite3.h>

#include <system_error>

#include "core/base/refusal.h"

namespace assay::sqlite {
namespace {

constexpr int lock_wait_milliseconds = 500;
constexpr int steps_between_stop_checks = 10'000;

int should_stop(void* progress) { return static_cast<const Progress*>(progress)->is_stopped() ? 1 : 0; }

}  // namespace

Statement::Statement(const Database& database, sqlite3_stmt* statement)
    : database_(&database), statement_(statement, sqlite3_finalize) {}

void Statement::bind(int parameter, std::int64_t number) {
  database_->check(sqlite3_bind_int64(statement_.get(), parameter + 1, number));
}

void Statement::bind(int parameter, double number) {
  database_->check(sqlite3_bind_double(statement_.get(), parameter + 1, number));
}

void Statement::bind(int parameter, std::string_view text) {
  const char* start = text.empty() ? "" : text.data();  // a null pointer would bind NULL
  database_->check(sqlite3_bind_text64(statement_.get(), parameter + 1, start, text.size(), nullptr, SQLITE_UTF8));
}

void Statement::bind(int parameter, std::span<const std::byte> bytes) {
  const void* start = bytes.empty() ? static_cast<const void*>("") : bytes.data();
  database_->check(sqlite3_bind_blob64(statement_.get(), parameter + 1, start, bytes.size(), nullptr));
}

void Statement::bind_null(int parameter) { database_->check(sqlite3_bind_null(statement_.get(), parameter + 1)); }

bool Statement::step() {
  const int status = sqlite3_step(statement_.get());
  database_->check(status);
  return status == SQLITE_ROW;
}

void Statement::reset() { sqlite3_reset(statement_.get()); }
bool Statement::is_read_only() const { return sqlite3_stmt_readonly(statement_.get()) != 0; }
int Statement::columns() const { return sqlite3_column_count(statement_.get()); }
std::string Statement::column_name(int column) const { return sqlite3_column_name(statement_.get(), column); }
std::int64_t Statement::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }
double Statement::real(int column) const { return sqlite3_column_double(statement_.get(), column); }

Storage Statement::storage(int column) const {
  switch (sqlite3_column_type(statement_.get(), column)) {
    case SQLITE_INTEGER:
      return Storage::Integer;
    case SQLITE_FLOAT:
      return Storage::Real;
    case SQLITE_TEXT:
      return Storage::Text;
    case SQLITE_BLOB:
      return Storage::Blob;
    default:
      return Storage::Null;
  }
}

std::string_view Statement::text(int column) const {
  const auto* start = reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
  return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

std::span<const std::byte> Statement::bytes(int column) const {
  const auto* start = static_cast<const std::byte*>(sqlite3_column_blob(statement_.get(), column));
  return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

Database::Database(const std::filesystem::path& path, Access access, Progress progress, std::string label)
    : label_(label.empty() ? path.string() : std::move(label)),
      progress_(std::move(progress)),
      connection_(nullptr, sqlite3_close_v2) {
  if (std::error_code absent; access == Access::ReadOnly && path != ":memory:" && is_regular_file(path, absent)) {
    read_only_file_.emplace(path);
  }
  const std::string name = read_only_file_ ? read_only_file_->uri() : path.string();
  const int mode = access == Access::ReadOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(name.c_str(), &opened,
                                     mode | SQLITE_OPEN_NOMUTEX | (read_only_file_ ? SQLITE_OPEN_URI : 0), nullptr);
  connection_.reset(opened);
  check(status);

  sqlite3_db_config(opened, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  for (const int feature : {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_DQS_DML, SQLITE_DBCONFIG_ENABLE_TRIGGER}) {
    sqlite3_db_config(opened, feature, 0, nullptr);
  }
  sqlite3_limit(opened, SQLITE_LIMIT_ATTACHED, 0);
  sqlite3_busy_timeout(opened, lock_wait_milliseconds);
  sqlite3_progress_handler(opened, steps_between_stop_checks, should_stop, &progress_);
  if (read_only_file_ && read_only_file_->needs_private_index()) {
    sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);  // or closing would remove an empty log
    execute("PRAGMA locking_mode = EXCLUSIVE");
  }
}

void Database::trust_schema() const { sqlite3_db_config(handle(), SQLITE_DBCONFIG_TRUSTED_SCHEMA, 1, nullptr); }

void Database::allow_double_quoted_text() const { sqlite3_db_config(handle(), SQLITE_DBCONFIG_DQS_DML, 1, nullptr); }

Statement Database::prepare(std::string_view sql) const {
  const auto next = [&] {
    sqlite3_stmt* prepared = nullptr;
    const char* rest = sql.data();
    if (!sql.empty()) check(sqlite3_prepare_v2(handle(), sql.data(), static_cast<int>(sql.size()), &prepared, &rest));
    sql.remove_prefix(static_cast<std::size_t>(rest - sql.data()));
    return Statement(*this, prepared);
  };
  Statement first = next();
  if (!first.statement_ || next().statement_) refuse("{}: there must be exactly one SQL statement.", label_);
  return first;
}

void Database::execute(const std::string& sql) const {
  check(sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::check(int status) const {
  if ((status == SQLITE_DONE || status == SQLITE_CORRUPT) && read_only_file_ && read_only_file_->has_changed()) {
    throw Error(fmt::format("{} changed while it was being read. Try again.", label_));
  }
  switch (status) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
      return;
    case SQLITE_INTERRUPT:
      throw Cancelled();
    case SQLITE_NOMEM:
      throw std::bad_alloc();
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
      throw Error(fmt::format("{} is locked by another program. Try again when that has finished writing.", label_));
    case SQLITE_CORRUPT:
      throw Error(fmt::format("{} is damaged, and cannot be read.", label_));
    case SQLITE_IOERR:
      if (const int cause = sqlite3_system_errno(handle())) {
        throw Error(fmt::format("{}: {}.", label_, std::generic_category().message(cause)));
      }
      [[fallthrough]];
    default:
      throw Error(fmt::format("{}: {}.", label_, sqlite3_errmsg(handle())));
  }
}

std::string quoted_name(std::string_view name) {
  const std::unique_ptr<char, void (*)(void*)> quoted(sqlite3_mprintf("\"%w\"", std::string(name).c_str()),
                                                      sqlite3_free);
  if (!quoted) throw std::bad_alloc();
  return quoted.get();
}

}  // namespace assay::sqlite
