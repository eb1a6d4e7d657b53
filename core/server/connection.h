#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/base/values.h"
#include "core/server/address.h"

namespace assay::server {

enum class CellType {
  Integer,
  Decimal,
  Single,  ///< floating point, of four bytes
  Double,
  Boolean,    ///< true or false
  Time,       ///< a date, or a date and time, as in ISO 8601
  ZonedTime,  ///< the same with an offset from UTC
  Text,
  Other,  ///< as the server writes it
};

constexpr bool is_numeric(CellType type) {
  return type == CellType::Integer || type == CellType::Decimal || type == CellType::Single || type == CellType::Double;
}

struct ResultColumn {
  std::string name;
  CellType type = CellType::Other;
};

/// One row, with nothing for a NULL.
using Cells = std::span<const std::optional<std::string_view>>;

struct Receiver {
  std::function<void(const std::vector<ResultColumn>&)> columns;  ///< called once, before any row
  std::function<void(Cells)> row;
  std::optional<std::size_t> most_rows;  ///< after which the query is stopped
};

struct ServerTable {
  std::string schema;  ///< with its catalog, where the address names none
  std::string name;
  std::string sql;  ///< its full name, quoted
  bool is_view = false;
  bool is_in_default_schema = false;

  std::string qualified_name() const { return schema.empty() ? name : schema + "." + name; }
  std::string short_name() const { return is_in_default_schema ? name : qualified_name(); }
};

/// Only ever reads. A cancelled query is stopped on the server, and one that breaks off is a Refusal.
class Connection {
 public:
  virtual ~Connection() = default;

  /// In order of schema and name.
  virtual std::vector<ServerTable> tables(const Progress& progress) = 0;

  /// Refuses any statement but a query.
  void query(const std::string& sql, const Receiver& receiver, const Progress& progress);

  /// For short results. A NULL is an empty text.
  std::vector<Names> texts(const std::string& sql, const Progress& progress);

 private:
  virtual void run(const std::string& sql, const Receiver& receiver, const Progress& progress) = 0;
};

/// Refuses a server that the user has not asked for: see access.h. ASSAY_PASSWORD stands in for an empty password.
std::unique_ptr<Connection> connect(const Address& address, const Progress& progress);

/// For the user who is asked about a server: refuses unless it takes the password.
void check_access(const Locator& locator, const Progress& progress);

/// Without its final semicolon, and fit to stand in brackets. Refuses a statement that does not start as a query does.
std::string checked_query(std::string_view sql);

/// A blank for text that is not a finite number.
double number_in(std::string_view cell);

}  // namespace assay::server
