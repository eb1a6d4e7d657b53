#pragma once

#include <memory>
#include <optional>

#include "core/server/connection.h"
#include "core/server/link.h"
#include "core/server/sql.h"
#include "core/table/table.h"

namespace assay {

/// How many rows of a linked table are held here to look at, unless the user asks for a sample.
inline constexpr int rows_to_look_at = 10'000;

server::Dialect dialect_of(const ServerLink& link);

/// The name of a link's column in its query.
std::string column_alias(std::size_t index);

/// An expression, and the name that its column gets here.
struct NamedValue {
  std::string name;
  server::SqlValue value;
};

/// Each column of the link, where its query is called t.
std::vector<NamedValue> values_of(const ServerLink& link);

/// "SELECT ... AS c0, ... AS c1"
std::string select_list(const std::vector<NamedValue>& values);

/// The link with another query, which selects `values`. `rest` starts with FROM.
ServerLink selecting(ServerLink link, const std::vector<NamedValue>& values, const std::string& rest);

/// Rows that are drawn at a higher rate.
struct Favoured {
  std::string condition;
  double share = 1;
};

struct Draw {
  double share = 1;
  std::optional<server::SqlValue> unit;  ///< rows with one value of it are drawn together
  std::optional<Favoured> favoured;
};

struct Drawn {
  Table table;
  Column shares;  ///< the chance that each row had
  Column hashes;  ///< in ascending order
};

/// Asks a server about the rows of a link. For one thread at a time.
class LinkedTable {
 public:
  LinkedTable(ServerLink link, Progress progress);

  const ServerLink& link() const { return link_; }
  const server::Sql& sql() const { return sql_; }
  const Progress& progress() const { return progress_; }

  /// "FROM (...) t"
  std::string from() const;

  /// Refuses an unknown name.
  server::SqlValue column(const std::string& name) const;

  /// `rest` starts with FROM. Refuses a result that is too large for memory.
  Table select(const std::vector<NamedValue>& values, const std::string& rest) const;

  /// The one row of these aggregates, by default over the link's rows.
  std::vector<double> numbers(const Names& aggregates, const std::string& rest = {}) const;

  /// The same rows in the same order each time, for as long as the server's table and the seed stay the same.
  Drawn draw(const Draw& how) const;

 private:
  Drawn drawn_by(const std::string& hash, const Draw& how, const std::string& limit) const;

  ServerLink link_;
  Progress progress_;
  server::Sql sql_;
  mutable std::unique_ptr<server::Connection> connection_;  ///< made for the first query
};

/// The rows to hold here. It sets the link's `is_sample`.
Table rows_to_hold(ServerLink& link, const Progress& progress);

}  // namespace assay
