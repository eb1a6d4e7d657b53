#include "core/server/sql.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <limits>
#include <map>

#include "core/base/wording.h"

namespace assay::server {
namespace {

constexpr double day_seconds = 86'400;

}  // namespace

std::string enclosed(std::string_view text, char mark) {
  std::string quoted(1, mark);
  for (const char c : text) quoted.append(c == mark ? 2 : 1, c);
  return quoted + mark;
}

std::string dotted_sql_name(std::string_view name) {
  const std::size_t dot = name.find('.');
  const std::string first = sql_name(name.substr(0, dot));
  return dot == std::string_view::npos ? first : first + "." + dotted_sql_name(name.substr(dot + 1));
}

std::string Sql::text(std::string_view value) const {
  // Whether a backslash escapes in a plain literal depends on a setting of PostgreSQL's.
  if (dialect_ != Dialect::PostgreSql || value.find('\\') == std::string_view::npos) return enclosed(value, '\'');
  const std::string doubled = enclosed(value, '\\');
  return "E" + enclosed(doubled.substr(1, doubled.size() - 2), '\'');
}

std::string Sql::number(double value) const {
  if (!std::isfinite(value)) return null(ColumnType::Number);
  std::string digits = fmt::format("{}", value);
  if (dialect_ == Dialect::PostgreSql) {
    digits += "::float8";
  } else if (digits.find('e') == std::string::npos) {
    digits += "e0";
  }
  return std::signbit(value) ? "(" + digits + ")" : digits;
}

std::string Sql::time(double seconds_since_1970) const {
  if (dialect_ == Dialect::Sqlite) return number(seconds_since_1970);
  using namespace std::chrono;
  const sys_time<microseconds> instant(microseconds(std::llround(seconds_since_1970 * 1e6)));
  const sys_days midnight = floor<days>(instant);
  const year_month_day date(midnight);
  const hh_mm_ss clock(instant - midnight);
  return fmt::format("TIMESTAMP '{:04}-{:02}-{:02} {:02}:{:02}:{:02}.{:06}'", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), clock.hours().count(),
                     clock.minutes().count(), clock.seconds().count(), clock.subseconds().count());
}

std::string Sql::null(ColumnType type) const {
  if (type == ColumnType::Number) return to_number("NULL");
  return type == ColumnType::Category ? to_text("NULL") : to_time("NULL");
}

std::string Sql::cell(const Column& column, std::size_t row) const {
  if (column.is_blank_at(row)) return null(column.type());
  if (column.is_category()) return text(column.text(row));
  return column.type() == ColumnType::Number ? number(column.numbers()[row]) : time(column.numbers()[row]);
}

std::string Sql::to_number(const std::string& value) const {
  return fmt::format("CAST({} AS DOUBLE PRECISION)", value);
}

std::string Sql::to_text(const std::string& value) const {
  return fmt::format("CAST({} AS {})", value, dialect_ == Dialect::Trino ? "VARCHAR" : "TEXT");
}

std::string Sql::to_time(const std::string& value) const {
  if (dialect_ == Dialect::Sqlite) return to_number(fmt::format("strftime('%s', {})", value));
  return fmt::format("CAST({} AS TIMESTAMP(6))", value);
}

std::string Sql::to_integer(const std::string& value) const {
  const std::string_view cut = dialect_ == Dialect::Sqlite ? "" : dialect_ == Dialect::Trino ? "truncate" : "trunc";
  return fmt::format("CAST({}({}) AS BIGINT)", cut, value);
}

std::string Sql::parsed_number(const std::string& value) const {
  const std::string test = dialect_ == Dialect::Sqlite
                               ? fmt::format("{0} GLOB '*[0-9]*' AND {0} NOT GLOB '*[^-+.0-9eE ]*'", value)
                               : matches(value, plain_number_pattern);
  return fmt::format("CASE WHEN {} THEN {} END", test, to_number(fmt::format("trim({})", value)));
}

std::string Sql::any_number(const std::string& value) const {
  if (dialect_ == Dialect::Trino) return fmt::format("TRY_CAST({} AS DOUBLE)", value);
  if (dialect_ == Dialect::PostgreSql) return parsed_number(to_text(value));
  return fmt::format("CASE WHEN typeof({0}) = 'text' THEN {1} ELSE {2} END", value, parsed_number(value),
                     to_number(value));
}

std::string Sql::rough_distinct(const std::string& value) const {
  return dialect_ == Dialect::Trino ? fmt::format("approx_distinct({}, 0.0041)", value)
                                    : fmt::format("count(DISTINCT {})", value);
}

std::string Sql::finite(const std::string& value) const {
  return fmt::format("CASE WHEN abs({0}) <= {1} THEN {0} END", value, number(std::numeric_limits<double>::max()));
}

std::string Sql::seconds(const std::string& time_value) const {
  if (dialect_ == Dialect::Sqlite) return time_value;
  if (dialect_ == Dialect::PostgreSql) return fmt::format("date_part('epoch', {})", time_value);
  return fmt::format("to_unixtime({})", time_value);
}

std::string Sql::days_between(const std::string& start, const std::string& end) const {
  return fmt::format("(({} - {}) / {})", seconds(end), seconds(start), number(day_seconds));
}

std::string Sql::part_of_time(std::string_view unit, const std::string& time_value) const {
  if (dialect_ != Dialect::Sqlite) return to_number(fmt::format("EXTRACT({} FROM {})", unit, time_value));
  static const std::map<std::string_view, char> letters{
      {"year", 'Y'}, {"month", 'm'}, {"day", 'd'}, {"hour", 'H'}, {"minute", 'M'}};
  return to_number(fmt::format("strftime('%{}', {}, 'unixepoch')", letters.at(unit), time_value));
}

std::string Sql::start_of(std::string_view unit, const std::string& time_value) const {
  if (dialect_ == Dialect::Sqlite) return fmt::format("(floor({0} / {1}) * {1})", time_value, number(day_seconds));
  return fmt::format("date_trunc('{}', {})", unit, time_value);
}

std::string Sql::has_part(const std::string& value, std::string_view part, bool at_start, bool at_end) const {
  std::string pattern = at_start ? "" : "%";
  for (const char c : part) pattern += fmt::format("{}{}", c == '%' || c == '_' || c == '!' ? "!" : "", c);
  return fmt::format("({} LIKE {} ESCAPE '!')", value, text(pattern + (at_end ? "" : "%")));
}

std::string Sql::plain(const SqlValue& value) const {
  return value.type == ColumnType::DateTime ? seconds(value.sql) : value.sql;
}

std::string Sql::sortable(const SqlValue& value) const {
  const bool has_locale = dialect_ == Dialect::PostgreSql && value.type == ColumnType::Category;
  return has_locale ? fmt::format("({} COLLATE \"C\")", value.sql) : value.sql;
}

std::string Sql::matches(const std::string& value, std::string_view pattern) const {
  if (dialect_ == Dialect::PostgreSql) return fmt::format("({} ~ {})", value, text(pattern));
  return fmt::format("regexp_like({}, {})", value, text(pattern));
}

std::string Sql::uniform_hash(const std::vector<SqlValue>& values, int seed) const {
  constexpr std::size_t most_arguments = 100;  // Trino's limit is a little higher
  const bool is_trino = dialect_ == Dialect::Trino;
  Names parts{is_trino ? fmt::format("to_utf8('{}')", seed) : std::to_string(seed)};
  const auto hashed = [&] {
    return is_trino ? fmt::format("xxhash64(concat({}, X'00'))", joined(parts, ", X'1F', "))
                    : fmt::format("hashtextextended(CAST(ROW({}) AS TEXT), 0)", joined(parts, ", "));
  };
  for (const SqlValue& value : values) {
    if (2 * parts.size() >= most_arguments) parts = {hashed()};
    // A sum's last bits depend on the order in which the server happened to add.
    const std::string steady =
        value.type == ColumnType::Category ? value.sql : fmt::format("round({} * 1024)", plain(value));
    const std::string_view to_bytes = value.type == ColumnType::Category ? "to_utf8" : "to_ieee754_64";
    parts.push_back(is_trino ? fmt::format("coalesce({}({}), X'')", to_bytes, steady) : steady);
  }
  constexpr std::int64_t count = std::int64_t{1} << 52;
  const std::string bits = is_trino ? fmt::format("bitwise_and(from_big_endian_64({}), {})", hashed(), count - 1)
                                    : fmt::format("({} & {})", hashed(), count - 1);
  return fmt::format("({} / {})", to_number(bits), number(count));
}

}  // namespace assay::server
