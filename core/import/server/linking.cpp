#include "core/import/server/linking.h"

#include <chrono>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/convert.h"
#include "core/import/server/linked_table.h"
#include "core/import/typing/verdict.h"

namespace assay::reading {
namespace {

using server::CellType;
using server::Sql;
using server::SqlValue;

constexpr int most_rows_to_copy = 1'000'000;

/// With no leading zero and no more digits than a double holds, either of which would mark a code.
constexpr std::string_view quantity_pattern = "^ *-?(0|[1-9][0-9]{0,14})([.][0-9]+)? *$";
constexpr std::string_view iso_time_pattern =
    "^[12][0-9]{3}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])( [0-2][0-9]:[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?)?$";

/// One column of the server's, on its way to one of the link.
struct LinkingColumn {
  std::string name;
  CellType type = CellType::Other;
  std::string cell;
  std::optional<ColumnType> wanted;
  bool has_long_integers = false;
};

std::string linked_text(const LinkingColumn& column, const Sql& sql, const ImportOptions& options) {
  const bool is_nested = sql.dialect() == server::Dialect::Trino && column.type == CellType::Other;
  // Trino turns arrays, maps and rows into text only by format().
  const std::string text = is_nested ? fmt::format("CASE WHEN {0} IS NOT NULL THEN format('%s', {0}) END", column.cell)
                                     : sql.to_text(column.cell);
  Names blanks{"''"};
  for (const std::string& word : options.missing) blanks.push_back(sql.text(word));
  return fmt::format("CASE WHEN trim({0}) NOT IN ({1}) THEN {0} END", text, joined(blanks, ", "));
}

std::string linked_number(const LinkingColumn& column, const Sql& sql, const ImportOptions& options) {
  // By way of text, a four-byte 1.1 stays 1.1.
  std::string number = sql.to_number(column.type == CellType::Single ? sql.to_text(column.cell) : column.cell);
  if (column.type != CellType::Integer) number = sql.finite(number);
  return without_codes(sql, std::move(number), options.missing);
}

std::string linked_time(const LinkingColumn& column, const Sql& sql) {
  const std::string time = sql.to_time(column.cell + (column.type == CellType::ZonedTime ? " AT TIME ZONE 'UTC'" : ""));
  if (sql.dialect() != server::Dialect::PostgreSql) return time;
  return fmt::format("CASE WHEN isfinite({}) THEN {} END", column.cell, time);
}

SqlValue linked_value(const LinkingColumn& column, const Sql& sql, const ImportOptions& options) {
  const bool is_time = column.type == CellType::Time || column.type == CellType::ZonedTime;
  const bool is_number = server::is_numeric(column.type);
  const ColumnType own = is_time                                  ? ColumnType::DateTime
                         : is_number && !column.has_long_integers ? ColumnType::Number
                                                                  : ColumnType::Category;
  const ColumnType type = column.wanted.value_or(own);
  const std::string text = linked_text(column, sql, options);
  if (type == ColumnType::Category) return {text, type};
  if (type == ColumnType::Number && !is_time)
    return {is_number ? linked_number(column, sql, options) : sql.parsed_number(text)};
  if (type == ColumnType::DateTime && !is_number) return {is_time ? linked_time(column, sql) : sql.to_time(text), type};
  throw Refusal(fmt::format("The server cannot give {} that type.", in_quotes(column.name)), type_option(type),
                {copying_remedy()});
}

/// Counts the rows, and in the same pass settles the types that depend on every value.
double survey_columns(const LinkedTable& there, std::vector<LinkingColumn>& columns, const std::string& from,
                      const ImportOptions& options) {
  const Sql& sql = there.sql();
  Names aggregates{"count(*)"};
  const auto all_match = [&](const std::string& text, std::string_view pattern) {
    aggregates.push_back(
        fmt::format("min(CASE WHEN {} IS NULL THEN NULL WHEN {} THEN 1 ELSE 0 END)", text, sql.matches(text, pattern)));
  };
  const auto is_exact = [](const LinkingColumn& column) {
    return column.type == CellType::Integer || column.type == CellType::Decimal;
  };
  // A look at a few rows spares most text the cost of a pattern on every row.
  std::vector<LinkingColumn*> texts;
  for (LinkingColumn& column : columns) {
    if (column.type != CellType::Text || column.wanted) continue;
    texts.push_back(&column);
    for (const std::string_view pattern : {quantity_pattern, iso_time_pattern})
      all_match(linked_text(column, sql, options), pattern);
  }
  const std::vector<double> at_first = there.numbers(aggregates, fmt::format("FROM (SELECT * {} LIMIT 1000) t", from));
  aggregates.resize(1);
  std::vector<std::pair<LinkingColumn*, ColumnType>> hopes;
  for (std::size_t i = 1; LinkingColumn * column : texts) {
    for (const ColumnType type : {ColumnType::Number, ColumnType::DateTime}) {
      if (at_first[i++] == 0) continue;
      hopes.emplace_back(column, type);
      all_match(linked_text(*column, sql, options), type == ColumnType::Number ? quantity_pattern : iso_time_pattern);
    }
  }
  for (const LinkingColumn& column : columns) {
    if (is_exact(column)) aggregates.push_back(fmt::format("max(abs({}))", linked_number(column, sql, options)));
  }
  const std::vector<double> found = there.numbers(aggregates, from);
  std::size_t i = 1;
  for (const auto& [column, type] : hopes) {
    if (found[i++] == 1) column->wanted = type;
  }
  for (LinkingColumn& column : columns)
    column.has_long_integers = is_exact(column) && found[i++] >= first_inexact_integer;
  return found.front();
}

std::vector<LinkingColumn> described_columns(const ServerRows& rows, const ImportOptions& options, Names& notes,
                                             const Progress& progress) {
  std::vector<LinkingColumn> columns;
  const auto describe = [&](const std::vector<server::ResultColumn>& found) {
    Names header;
    for (const server::ResultColumn& column : found) header.push_back(repaired_utf8(column.name));
    for (std::size_t i = 0; const std::string& name : distinct_names(header, notes)) {
      columns.push_back({name, found[i].type, column_alias(i), wanted_type(name, options)});
      ++i;
    }
  };
  server::connect(rows.address, progress)
      ->query(fmt::format("SELECT * FROM ({}) t LIMIT 0", rows.query), {describe, [](server::Cells) {}}, progress);
  if (columns.empty()) refuse("{}: the table has no columns.", rows.address.text());
  return columns;
}

}  // namespace

bool is_too_long_to_copy(const ServerRows& rows, const Progress& progress) {
  const std::string start =
      fmt::format("FROM (SELECT 1 AS one FROM ({}) t LIMIT {}) s", rows.query, most_rows_to_copy + 1);
  return LinkedTable({.address = rows.address.text()}, progress).numbers({"count(*)"}, start).front() >
         most_rows_to_copy;
}

Source linked_source(const ServerRows& rows, const ReadRequest& request, const Progress& progress) {
  const ImportOptions& options = request.options;
  if (!options.time_zone.empty()) {
    throw Refusal("A linked table's times are in UTC, and cannot be put in another zone.", "time-zone",
                  {copying_remedy()});
  }
  Source source{.path = rows.address.text(), .options = request.values, .decided = {{"table", rows.table}}};
  std::vector<LinkingColumn> columns = described_columns(rows, options, source.notes, progress);
  Names cells;
  for (const LinkingColumn& column : columns) cells.push_back(column.cell);
  const std::string from = fmt::format("FROM ({}) t ({})", rows.query, joined(cells, ", "));

  ServerLink link{.address = source.path,
                  .read_at = std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count(),
                  .sample = options.sample.value_or(0),
                  .seed = options.sample_seed};
  const LinkedTable there(link, progress);
  link.rows = survey_columns(there, columns, from, options);
  if (link.rows == 0)
    refuse("{}: {} has no rows.", source.path, rows.table.empty() ? "the query's result" : in_quotes(rows.table));
  std::vector<NamedValue> values;
  for (const LinkingColumn& column : columns)
    values.push_back({column.name, linked_value(column, there.sql(), options)});
  source.link = selecting(std::move(link), values, from);
  source.table = rows_to_hold(*source.link, progress);
  source.notes.push_back(
      fmt::format("The table's {} rows stay on the server, and its text is taken as it is stored: spellings are not "
                  "merged, and words "
                  "such as NA are values.",
                  in_words(source.link->rows, NumberStyle::Count)));
  return source;
}

std::string without_codes(const Sql& sql, std::string number, const Names& missing) {
  for (const std::string& word : missing) {
    if (const auto code = parse_number(word)) number = fmt::format("NULLIF({}, {})", number, sql.number(*code));
  }
  return number;
}

Remedy copying_remedy() { return {"Copy the rows here", {{"server-rows", std::string("copy")}}}; }

}  // namespace assay::reading
