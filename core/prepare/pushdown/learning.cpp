#include "core/prepare/pushdown/learning.h"

#include <cmath>

#include "core/base/wording.h"
#include "core/prepare/pushdown/scope.h"

namespace assay::pushdown {
namespace {

Table aggregated(const LinkedTable& there, const NamedValue& column, const Names& functions) {
  Names aggregates;
  for (const std::string& function : functions)
    aggregates.push_back(fmt::format("{}({})", function, there.sql().plain(column.value)));
  const std::vector<double> found = there.numbers(aggregates);
  return Table({column.value.type == ColumnType::Number ? Column::of_numbers(column.name, found)
                                                        : Column::of_times(column.name, found)});
}

double filled_count(const LinkedTable& there, const NamedValue& column) {
  return there.numbers({fmt::format("count({})", column.value.sql)}).front();
}

std::optional<Table> rows_for_filling(const LinkedTable& there, const NamedValue& column, const std::string& with) {
  if (with == "mean") return aggregated(there, column, {"avg"});
  if (with == "commonest") {
    return there.select({column},
                        fmt::format("{0} WHERE {1} IS NOT NULL GROUP BY {1} ORDER BY count(*) DESC, {2} LIMIT 1",
                                    there.from(), column.value.sql, there.sql().sortable(column.value)));
  }
  if (with != "median") return std::nullopt;
  const double count = filled_count(there, column);
  return Table({order_statistics(there, column, {std::floor((count - 1) / 2), std::floor(count / 2)})});
}

std::optional<Table> rows_for_bands(const LinkedTable& there, const NamedValue& column, const Values& settings) {
  const auto cutting = value_of<std::string>(settings, "cutting");
  if (cutting == "widths") return aggregated(there, column, {"min", "max"});
  if (cutting != "counts") return std::nullopt;
  const double count = filled_count(there, column);
  const auto bands = static_cast<int>(value_of<double>(settings, "count"));
  std::vector<double> places;
  for (int band = 0; band <= bands; ++band) places.push_back(std::min(std::floor(count * band / bands), count - 1));
  return Table({order_statistics(there, column, places)});
}

}  // namespace

Column order_statistics(const LinkedTable& there, const NamedValue& column, const std::vector<double>& places) {
  std::vector<NamedValue> values;
  for (const double place : places) {
    values.push_back({std::to_string(values.size()), {fmt::format("min(CASE WHEN up_to > {:.0f} THEN x END)", place)}});
  }
  const Table row = there.select(
      values, fmt::format("FROM (SELECT x, sum(n) OVER (ORDER BY x) AS up_to FROM (SELECT {0} AS x, count(*) AS n {1} "
                          "WHERE {2} IS NOT NULL GROUP BY 1) g) s",
                          there.sql().plain(column.value), there.from(), column.value.sql));
  std::vector<double> found;
  for (const Column& cell : row.columns()) append(found, cell.numbers());
  return column.value.type == ColumnType::Number ? Column::of_numbers(column.name, found)
                                                 : Column::of_times(column.name, found);
}

std::optional<Table> rows_to_learn_from(const LinkedTable& there, const Step& step) {
  const auto text = [&](const std::string& key) { return value_of<std::string>(step.settings, key); };
  const auto column = [&](const std::string& key) { return NamedValue{text(key), there.column(text(key))}; };
  if (step.kind == "fill") return rows_for_filling(there, column("column"), text("with"));
  if (step.kind == "bands") return rows_for_bands(there, column("column"), step.settings);
  if (step.kind == "days" && text("until") == "latest") return aggregated(there, column("from"), {"max"});
  return std::nullopt;
}

}  // namespace assay::pushdown
