#include "core/project/linked/cross_tabs.h"

#include "core/base/wording.h"
#include "core/explore/stored_schema.h"
#include "core/explore/tabulate/ranges.h"
#include "core/import/server/linked_table.h"
#include "core/prepare/linked_data.h"
#include "core/prepare/recode.h"

namespace assay::linked {
namespace {

using namespace explore;

/// The classes of each column that is cut into ranges or periods.
using Ranges = std::map<std::string, Classes>;

/// No column has such a name, for names are tidied of control characters.
const std::string group_size = "\x01size";

/// The held rows and each column's true ends, which settle the ranges.
Table with_true_ends(const LinkedTable& there, const Table& held, const Names& names) {
  Names aggregates;
  std::vector<Column> columns;
  for (const Column& column : held.columns()) {
    if (!contains(names, column.name())) continue;
    columns.push_back(column);
    if (column.is_category()) continue;
    for (const char* end : {"min", "max"})
      aggregates.push_back(fmt::format("{}({})", end, there.sql().plain(there.column(column.name()))));
  }
  const std::vector<double> ends = there.numbers(aggregates);
  auto next = ends.begin();
  for (Column& column : columns) {
    Column added = column.take(Rows{no_row, no_row});
    if (!column.is_category()) {
      added = numbers_like(column, {next, next + 2});
      next += 2;
    }
    column = stacked(std::array{column, added});
  }
  return Table(std::move(columns));
}

/// How many of the edges are at most the value, found by halving.
std::string range_number(const server::Sql& sql, const std::string& value, std::span<const double> edges,
                         std::size_t before = 0) {
  if (edges.empty() || std::isinf(edges.front())) return std::to_string(before);
  const std::size_t middle = (edges.size() - 1) / 2;
  return fmt::format("CASE WHEN {} < {} THEN {} ELSE {} END", value, sql.number(edges[middle]),
                     range_number(sql, value, edges.first(middle), before),
                     range_number(sql, value, edges.subspan(middle + 1), before + middle + 1));
}

/// Groups of rows so fine that each lies within one class of every column.
class FineGroups {
 public:
  FineGroups(const LinkedTable& there, const Table& held, const Names& sides, Ranges ranges,
             const std::vector<Aggregate>& aggregates)
      : ranges_(std::move(ranges)) {
    const server::Sql& sql = there.sql();
    std::vector<NamedValue> values{{group_size, {"count(*)"}}};
    Names keys;
    for (const std::string& name : sides) {
      if (contains(values, name, &NamedValue::name)) continue;
      const server::SqlValue cell = there.column(name);
      const bool is_cut = ranges_.contains(name);
      values.push_back({name, {is_cut ? fmt::format("min({})", cell.sql) : cell.sql, cell.type}});
      keys.push_back(is_cut ? fmt::format("CASE WHEN {} IS NOT NULL THEN {} END", cell.sql,
                                          range_number(sql, sql.plain(cell), ranges_[name].edges))
                            : cell.sql);
    }
    for (std::size_t i = 0; i < aggregates.size(); ++i) add_measures(there, aggregates[i], i, values, keys);
    const std::string grouping = keys.empty() ? "" : fmt::format(" GROUP BY {0} ORDER BY {0}", joined(keys, ", "));
    table_ = with_level_orders_of(held, there.select(values, there.from() + grouping));
  }

  /// For finding classes: with ranges as ordered categories, and with each group's weight in the ranking of values.
  Table for_classes(const Aggregate& first) const {
    Table table = table_;
    for (const auto& [name, known] : ranges_) {
      const Classes classes = ranges_of(name);
      const Column all = Column::of_codes(name, {classes.of_row.begin(), classes.of_row.end()}, classes.labels.names,
                                          LevelOrder::Meaningful);
      table = table.with(all.take(all_rows(all.size())));
    }
    const bool is_summed =
        !first.column.empty() && (first.statistic == Statistic::Sum || first.statistic == Statistic::Share);
    return is_summed ? table.with(table_.column(measure_name(0, "sum")).renamed(group_size)) : table;
  }

  /// Gives a side that is one column of ranges back its empty ranges and its axis.
  void restore_ranges(Classes& side, const Names& columns) const {
    if (columns.size() == 1 && ranges_.contains(columns.front())) side = ranges_of(columns.front());
  }

  CrossTab tabulated(const Crossing& crossing, const Aggregate& aggregate, std::size_t index,
                     const Progress& progress) const {
    const auto measure = [&](const char* what, std::size_t row) {
      const Column* column = table_.find(measure_name(index, what));
      return column && !column->is_blank_at(row) ? column->numbers()[row] : 0;
    };
    std::vector<Moments> moments;
    double blanks = 0;
    for (std::size_t row = 0; row < table_.rows(); ++row) {
      const double size = table_.column(group_size).numbers()[row];
      const double count = aggregate.column.empty() ? size : measure("count", row);
      moments.push_back(
          {count, aggregate.column.empty() ? size : measure("sum", row), count * measure("variance", row)});
      blanks += size - count;
    }
    const Column* values = table_.find(measure_name(index, "value"));
    const Table table({(values ? *values : table_.column(group_size)).renamed(aggregate.column)});
    Aggregate added_up = aggregate;
    if (values) added_up.statistic = Statistic::Count;
    CrossTab tab = cross_tabulate(table, crossing, added_up, {}, progress, moments);
    if (values) {
      // The smallest of the groups' smallest values is right, but their number is not that of the rows.
      const CrossTab counts = std::exchange(tab, cross_tabulate(table, crossing, aggregate, {}, progress));
      tab.cells.rows = counts.cells.rows;
      tab.total.rows = counts.total.rows;
      tab.across.summaries.rows = counts.across.summaries.rows;
      tab.within.summaries.rows = counts.within.summaries.rows;
    }
    tab.blanks = static_cast<std::size_t>(blanks);
    return tab;
  }

 private:
  static std::string measure_name(std::size_t index, std::string_view what) {
    return fmt::format("\x01{} {}", what, index);
  }

  static void add_measures(const LinkedTable& there, const Aggregate& aggregate, std::size_t index,
                           std::vector<NamedValue>& values, Names& keys) {
    if (aggregate.column.empty()) return;
    const server::SqlValue cell = there.column(aggregate.column);
    const auto add = [&](std::string_view what, const std::string& sql, ColumnType type = ColumnType::Number) {
      values.push_back({measure_name(index, what), {sql, type}});
    };
    add("count", fmt::format("count({})", cell.sql));
    const Statistic statistic = aggregate.statistic;
    if (statistic == Statistic::Distinct) {
      add("value", keys.emplace_back(cell.sql), cell.type);
    } else if (statistic == Statistic::Smallest || statistic == Statistic::Largest) {
      add("value", fmt::format("{}({})", statistic == Statistic::Smallest ? "min" : "max", cell.sql), cell.type);
    } else if (statistic != Statistic::Count) {
      const std::string level = cell.type == ColumnType::Category ? there.sql().text(aggregate.level) : aggregate.level;
      const std::string number = statistic == Statistic::Rate
                                     ? there.sql().to_number(fmt::format(
                                           "CASE {} = {} WHEN TRUE THEN 1 WHEN FALSE THEN 0 END", cell.sql, level))
                                     : there.sql().plain(cell);
      add("sum", fmt::format("sum({})", number));
      add("variance", fmt::format("var_pop({})", number));
    }
  }

  Classes ranges_of(const std::string& name) const {
    const Classes& known = ranges_.at(name);
    ClassLabels labels = known.labels;
    labels.names.resize(labels.proper_count());
    labels.leftovers = 0;
    const Column& column = table_.column(name);
    return classes_between(column, extremes_of(column), known.edges, std::move(labels));
  }

  Ranges ranges_;
  Table table_;
};

void note_ranges(Ranges& ranges, const std::string& name, const Classes& classes) {
  if (!classes.edges.empty()) ranges.emplace(name, classes);
}

std::optional<Json> chart_on_server(const RunRequest& request, const LinkedTable& there) {
  const Table& held = request.data.table;
  const ChartPlan plan = plan_chart(held, chart_schema().read(request.settings)).plan;
  if (plan.type == ChartType::Scatter || plan.aggregate.statistic == Statistic::Median) return std::nullopt;
  Names sides{plan.across, plan.within, plan.panels};
  std::erase(sides, "");
  Names used = sides;
  used.push_back(plan.aggregate.column);
  const Crossing guide = chart_crossing(with_true_ends(there, held, used), plan);
  Ranges ranges;
  note_ranges(ranges, plan.across, guide.across);
  note_ranges(ranges, plan.within, guide.within);
  note_ranges(ranges, plan.panels, guide.panels);

  const FineGroups groups(there, held, sides, std::move(ranges), {plan.aggregate});
  ChartPlan by_weight = plan;
  by_weight.aggregate = {.statistic = Statistic::Sum, .column = group_size};
  Crossing crossing = chart_crossing(groups.for_classes(plan.aggregate), by_weight);
  groups.restore_ranges(crossing.across, {plan.across});
  groups.restore_ranges(crossing.within, {plan.within});
  groups.restore_ranges(crossing.panels, {plan.panels});
  return stored::encode(ChartOutcome{plan, groups.tabulated(crossing, plan.aggregate, 0, request.progress)});
}

std::optional<Json> pivot_on_server(const RunRequest& request, const LinkedTable& there) {
  const Table& held = request.data.table;
  const PivotSettings settings = pivot_schema().read(request.settings);
  const std::vector<Aggregate> aggregates = pivot_aggregates(held, settings);
  if (contains(aggregates, Statistic::Median, &Aggregate::statistic)) return std::nullopt;
  Names sides = settings.rows;
  append(sides, settings.columns);
  const Table guide = with_true_ends(there, held, sides);
  Ranges ranges;
  for (const std::string& name : settings.rows)
    note_ranges(ranges, name, pivot_crossing(guide, {.rows = {name}, .grain = settings.grain}, {}).across);
  for (const std::string& name : settings.columns)
    note_ranges(ranges, name, pivot_crossing(guide, {.columns = {name}, .grain = settings.grain}, {}).within);

  const FineGroups groups(there, held, sides, std::move(ranges), aggregates);
  PivotOutcome pivot{settings.rows, settings.columns, settings.grain, settings.sorting, settings.shading};
  Crossing crossing = pivot_crossing(groups.for_classes(aggregates.front()), pivot,
                                     {.statistic = Statistic::Sum, .column = group_size});
  groups.restore_ranges(crossing.across, settings.rows);
  groups.restore_ranges(crossing.within, settings.columns);
  for (const Aggregate& aggregate : aggregates)
    pivot.tabs.push_back(groups.tabulated(crossing, aggregate, pivot.tabs.size(), request.progress));
  return stored::encode(pivot);
}

}  // namespace

std::optional<Computed> tabulate_on_server(const RunRequest& request) {
  // On the held rows first, which refuses whatever would be refused here.
  run_analysis(request.kind, request.data.table, request.settings, request.progress.silent(), request.others);
  const LinkedTable there(request.link, request.progress);
  const std::optional<Json> outcome =
      request.kind.key == "chart" ? chart_on_server(request, there) : pivot_on_server(request, there);
  if (!outcome) return std::nullopt;
  const Table shape = request.data.table.take({});
  return Computed{
      request.kind.load(*outcome, shape),
      shape,
      {fmt::format(
          "The server worked out these figures from all {}. Intervals and tests take each row to be independent.",
          counted(static_cast<std::size_t>(request.link.rows), "row"))}};
}

}  // namespace assay::linked
