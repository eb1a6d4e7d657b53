#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/table/column.h"

namespace assay::server {

enum class Dialect { Sqlite, PostgreSql, Trino };

/// Between two marks, with those inside it doubled.
std::string enclosed(std::string_view text, char mark);

inline std::string sql_name(std::string_view name) { return enclosed(name, '"'); }

/// Each part between dots is a name of its own.
std::string dotted_sql_name(std::string_view name);

/// SQL for a cell as Assay holds it: a finite double, a text that is not empty, or a time in UTC. A blank is NULL.
struct SqlValue {
  std::string sql;
  ColumnType type = ColumnType::Number;
};

/// Spells what the dialects spell differently. Whatever it takes and gives can stand beside any operator.
class Sql {
 public:
  explicit Sql(Dialect dialect) : dialect_(dialect) {}

  Dialect dialect() const { return dialect_; }

  std::string text(std::string_view value) const;
  std::string number(double value) const;
  std::string time(double seconds) const;
  std::string null(ColumnType type) const;

  /// A literal for a cell.
  std::string cell(const Column& column, std::size_t row) const;

  std::string to_number(const std::string& value) const;
  std::string to_text(const std::string& value) const;
  std::string to_time(const std::string& value) const;

  /// Towards zero.
  std::string to_integer(const std::string& value) const;

  /// NULL for text that is not a plain number.
  std::string parsed_number(const std::string& value) const;

  /// Of a column whose type is not known.
  std::string any_number(const std::string& value) const;

  /// NULL for NaN and the infinities.
  std::string finite(const std::string& value) const;

  /// Since 1970.
  std::string seconds(const std::string& time_value) const;

  std::string days_between(const std::string& start, const std::string& end) const;

  /// `unit` is year, month, day, hour or minute.
  std::string part_of_time(std::string_view unit, const std::string& time_value) const;

  /// `unit` is day or, but for SQLite, also hour, week, month, quarter or year.
  std::string start_of(std::string_view unit, const std::string& time_value) const;

  /// A time as its seconds, and anything else as it is.
  std::string plain(const SqlValue& value) const;

  /// So that it sorts as here: a text by its bytes.
  std::string sortable(const SqlValue& value) const;

  std::string has_part(const std::string& value, std::string_view part, bool at_start, bool at_end) const;

  /// Not for SQLite.
  std::string matches(const std::string& value, std::string_view pattern) const;

  /// The count of different values. Trino estimates a large one to about 1%, for it would hold them all in memory.
  std::string rough_distinct(const std::string& value) const;

  /// A number in [0, 1) that depends only on the values and the seed. Not for SQLite.
  std::string uniform_hash(const std::vector<SqlValue>& values, int seed) const;

 private:
  Dialect dialect_;
};

/// Digits with a decimal point and perhaps an exponent, as all dialects read them.
inline constexpr std::string_view plain_number_pattern =
    "^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]{1,2})? *$";

}  // namespace assay::server
