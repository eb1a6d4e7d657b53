#include "core/prepare/pushdown/table_steps.h"

#include "core/base/wording.h"
#include "core/prepare/pushdown/row_steps.h"

namespace assay::pushdown {
namespace {

/// A query that gives the table's columns as a link does.
std::string query_of(const ServerLink& link, const server::Sql& sql, const OtherTable& other) {
  constexpr std::size_t longest_list = 300'000;  // Trino takes queries of a million characters
  const Source& source = other.source;
  if (source.link && !is_sent_along(link, other)) return source.link->query;
  if ((source.link && source.link->is_sample) || source.table.rows() == 0) throw Untranslatable();
  Names aliases;
  for (const Column& column : source.table.columns()) {
    if (!column.offsets().empty()) throw Untranslatable();
    aliases.push_back(column_alias(aliases.size()));
  }
  std::string rows;
  for (std::size_t row = 0; row < source.table.rows(); ++row) {
    Names cells;
    for (const Column& column : source.table.columns()) cells.push_back(sql.cell(column, row));
    rows += fmt::format("{}({})", row == 0 ? "" : ", ", joined(cells, ", "));
    if (rows.size() > longest_list) throw Untranslatable();
  }
  return fmt::format("SELECT * FROM (VALUES {}) v ({})", rows, joined(aliases, ", "));
}

server::SqlValue other_column(const Table& other, const std::string& name) {
  const Column& column = other.column(name);
  return {"o." + column_alias(static_cast<std::size_t>(&column - other.columns().data())), column.type()};
}

/// Under the names that the step gave here.
std::vector<NamedValue> named_like(const std::vector<server::SqlValue>& values, const Table& outcome) {
  if (values.size() != outcome.columns().size()) throw Untranslatable();
  std::vector<NamedValue> named;
  for (const Column& column : outcome.columns()) {
    if (values[named.size()].type != column.type()) throw Untranslatable();
    named.push_back({column.name(), values[named.size()]});
  }
  return named;
}

server::SqlValue measure_of(const Scope& scope, const Step& step, const std::string& key,
                            const server::SqlValue& cell) {
  if (key == "distinct") return {scope.sql.to_number(fmt::format("count(DISTINCT {})", cell.sql))};
  if (key == "min" || key == "max") return {fmt::format("{}({})", key, cell.sql), cell.type};
  if (key == "sum" || key == "mean")
    return {fmt::format("{}({})", key == "sum" ? "sum" : "avg", scope.sql.plain(cell))};
  // The server's rows have no order but that of a column, so ties go by the value.
  const server::SqlValue& order = scope.column(value_of<std::string>(step.settings, "order")).value;
  return {fmt::format("(array_agg({0} ORDER BY {1} {3} NULLS LAST, {2} {3}) FILTER (WHERE {0} IS NOT NULL))[1]",
                      cell.sql, order.sql, scope.sql.sortable(cell), key == "latest" ? "DESC" : "ASC"),
          cell.type};
}

Names names_in(const Step& step, const std::string& key) { return value_of<Names>(step.settings, key); }

}  // namespace

bool is_sent_along(const ServerLink& link, const OtherTable& other) {
  const std::optional<ServerLink>& own = other.source.link;
  return !own || own->address != link.address || own->steps_here > 0;
}

ServerLink summarised(const ServerLink& link, const Scope& scope, const Step& step, const StepOutcome& outcome) {
  const Names measures{"sum", "mean", "min", "max", "distinct", "latest", "earliest"};
  Names understood{"keys", "order"};
  append(understood, measures);
  understand_only(step, understood);
  std::vector<server::SqlValue> values;
  Names keys;
  for (const std::string& name : names_in(step, "keys"))
    keys.push_back(values.emplace_back(scope.column(name).value).sql);
  values.push_back({scope.sql.to_number("count(*)")});
  for (const std::string& key : measures) {
    for (const std::string& name : names_in(step, key))
      values.push_back(measure_of(scope, step, key, scope.column(name).value));
  }
  return selecting(link, named_like(values, outcome.table),
                   fmt::format("FROM ({}) t GROUP BY {}", link.query, joined(keys, ", ")));
}

ServerLink joined_there(const ServerLink& link, const Scope& scope, const Step& step, const StepOutcome& outcome) {
  Names understood{"rows", "other-columns", "several"};
  const Table& other = step.others.front().source.table;
  Names other_keys;
  Names tests;
  for (const std::string setting : {"key", "key-2", "key-3"}) {
    append(understood, {setting, "other-" + setting});
    const auto key = value_of<std::string>(step.settings, setting);
    if (key.empty()) continue;
    const server::SqlValue& left = scope.column(key).value;
    const server::SqlValue right =
        other_column(other, other_keys.emplace_back(value_of<std::string>(step.settings, "other-" + setting)));
    if (left.type != right.type) throw Untranslatable();
    tests.push_back(fmt::format("{} = {}", left.sql, right.sql));
  }
  understand_only(step, understood);
  const auto kept = value_of<std::string>(step.settings, "rows");
  const std::string other_rows = query_of(link, scope.sql, step.others.front());
  const std::string on = joined(tests, " AND ");
  if (kept == "unmatched") {
    return selecting(
        link, scope.columns,
        fmt::format("FROM ({}) t WHERE NOT EXISTS (SELECT 1 FROM ({}) o WHERE {})", link.query, other_rows, on));
  }
  Names wanted = names_in(step, "other-columns");
  if (wanted.empty()) {
    wanted = other.names();
    std::erase_if(wanted, [&](const std::string& name) { return contains(other_keys, name); });
  }
  std::vector<server::SqlValue> values;
  for (const NamedValue& column : scope.columns) values.push_back(column.value);
  for (const std::string& name : wanted) values.push_back(other_column(other, name));
  return selecting(
      link, named_like(values, outcome.table),
      fmt::format("FROM ({}) t {} ({}) o ON {}", link.query, kept == "matched" ? "JOIN" : "LEFT JOIN", other_rows, on));
}

ServerLink appended(const ServerLink& link, const Scope& scope, const Step& step, const StepOutcome& outcome) {
  understand_only(step, {});
  if (outcome.table.names() != scope.held.names()) throw Untranslatable();
  Names parts{fmt::format("SELECT * FROM ({}) t", link.query)};
  for (const OtherTable& other : step.others) {
    const Table& table = other.source.table;
    std::vector<server::SqlValue> values;
    for (const LinkedColumn& column : link.columns) {
      if (!table.find(column.name)) throw Untranslatable();
      values.push_back(other_column(table, column.name));
    }
    parts.push_back(
        fmt::format("{} FROM ({}) o", select_list(named_like(values, scope.held)), query_of(link, scope.sql, other)));
  }
  return selecting(link, scope.columns, fmt::format("FROM ({}) t", joined(parts, " UNION ALL ")));
}

}  // namespace assay::pushdown
