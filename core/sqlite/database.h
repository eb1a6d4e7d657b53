#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/progress.h"
#include "core/base/refusal.h"
#include "core/sqlite/read_only_file.h"

struct sqlite3;
struct sqlite3_stmt;

/// Ownership and errors for SQLite's C library. Every failure is a Refusal, or Cancelled.
namespace assay::sqlite {

/// A failure of SQLite itself. Its message names the file.
class Error : public Refusal {
 public:
  using Refusal::Refusal;
};

enum class Storage { Null, Integer, Real, Text, Blob };

class Database;

/// Must not outlive its database. Parameters and columns both count from 0.
class Statement {
 public:
  void bind(int parameter, std::int64_t number);
  void bind(int parameter, double number);  ///< a blank is NULL

  /// Text and bytes are not copied, and must last until the statement is reset.
  void bind(int parameter, std::string_view text);
  void bind(int parameter, std::span<const std::byte> bytes);
  void bind_null(int parameter);

  /// True while there is a row to read.
  bool step();
  void reset();

  bool is_read_only() const;
  int columns() const;
  std::string column_name(int column) const;
  Storage storage(int column) const;
  std::int64_t integer(int column) const;
  double real(int column) const;

  /// Valid until the next step.
  std::string_view text(int column) const;
  std::span<const std::byte> bytes(int column) const;

 private:
  friend class Database;
  Statement(const Database& database, sqlite3_stmt* statement);

  const Database* database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

enum class Access { ReadOnly, ReadWrite };

/// For one thread at a time. Defensive, with an untrusted schema, no attached files, and no double-quoted strings,
/// which would turn a misspelt column into a constant.
class Database {
 public:
  /// Messages begin with `label`, or else the path. A query ends in Cancelled once `progress` is stopped.
  Database(const std::filesystem::path& path, Access access, Progress progress = {}, std::string label = {});
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  /// Lets views, indexes and generated columns use all of SQLite's own functions and virtual tables, such as those for
  /// JSON and full-text search. Only for a database that is read-only and has been given no functions.
  void trust_schema() const;

  /// Views are often written with text in double quotes.
  void allow_double_quoted_text() const;

  /// Refuses anything but exactly one statement.
  Statement prepare(std::string_view sql) const;
  void execute(const std::string& sql) const;

  sqlite3* handle() const { return connection_.get(); }

  /// Throws for any status but success.
  void check(int status) const;

 private:
  std::string label_;
  Progress progress_;
  std::optional<ReadOnlyFile> read_only_file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

/// A table's or column's name, safe to put in SQL.
std::string quoted_name(std::string_view name);

}  // namespace assay::sqlite
