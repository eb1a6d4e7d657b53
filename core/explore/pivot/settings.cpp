#include "core/explore/pivot/settings.h"

#include "core/explore/tabulate/fields.h"

namespace assay::explore {
namespace {

Field side_field(std::string key, std::string label, std::string help) {
  return {.key = std::move(key), .label = std::move(label), .help = std::move(help), .kind = FieldKind::Columns};
}

Schema<PivotSettings> make_pivot_schema() {
  using S = PivotSettings;
  Field statistic = statistic_field();
  std::erase_if(statistic.choices,
                [](const Choice& choice) { return enumerator_of<Statistic>(choice) == Statistic::Share; });
  Schema<S> schema;
  schema.add(&S::rows, side_field("rows", "Rows", "The pivot has a line for each value of these columns."))
      .add(&S::columns, side_field("columns", "Columns", "The pivot has a column for each value of these."))
      .add(&S::values, side_field("values", "Values", "The columns to add up or average. With none, rows are counted."))
      .add(&S::statistic, statistic)
      .add(&S::level, level_field())
      .add(&S::percentages, {.key = "percent",
                             .label = "Percentages",
                             .help = "Shows each count or sum as a share of its line, its column or the whole.",
                             .kind = FieldKind::Choice,
                             .choices = {{"none", "None", Percentages::None},
                                         {"row", "Of each row", Percentages::OfRow},
                                         {"column", "Of each column", Percentages::OfColumn},
                                         {"total", "Of the total", Percentages::OfTotal}}})
      .add(&S::grain, grain_field())
      .add(&S::sorting, sorting_field())
      .add(&S::shading, {.key = "shading",
                         .label = "Shading",
                         .help = "Against the expected, blue cells hold more rows than their totals would give, and "
                                 "orange ones fewer.",
                         .kind = FieldKind::Choice,
                         .choices = {{"size", "By size", Shading::BySize},
                                     {"expected", "Against the expected", Shading::AgainstExpected},
                                     {"none", "None", Shading::None}}});
  return schema;
}

/// Percentages are a setting of their own.
std::vector<Statistic> pivot_statistics(const Column* column) {
  std::vector<Statistic> statistics = statistics_for(column);
  std::erase(statistics, Statistic::Share);
  return statistics;
}

std::vector<const Column*> summarised_columns(const Table& table, const PivotSettings& settings) {
  std::vector<const Column*> columns;
  for (const std::string& name : settings.values) {
    if (const Column* column = table.find(name)) columns.push_back(column);
  }
  if (columns.empty()) columns.push_back(nullptr);
  return columns;
}

bool can_be_a_percentage(const Aggregate& aggregate) {
  return aggregate.statistic == Statistic::Sum || aggregate.column.empty();
}

}  // namespace

const Schema<PivotSettings>& pivot_schema() {
  static const Schema<PivotSettings> schema = make_pivot_schema();
  return schema;
}

std::vector<Aggregate> pivot_aggregates(const Table& table, const PivotSettings& settings) {
  std::vector<Aggregate> aggregates;
  const std::vector<const Column*> columns = summarised_columns(table, settings);
  const auto has_it = [&](const Column* column) { return column && has_level(*column, settings.level); };
  // The level is meant for the columns that have it, or else for the first.
  const bool is_found = std::ranges::any_of(columns, has_it);
  for (const Column* column : columns) {
    const bool is_meant = is_found ? has_it(column) : aggregates.empty();
    Aggregate& aggregate = aggregates.emplace_back(
        aggregate_of(column, pivot_statistics(column), settings.statistic, is_meant ? settings.level : std::string()));
    if (settings.percentages == Percentages::None || !can_be_a_percentage(aggregate)) continue;
    aggregate.statistic = Statistic::Share;
    if (settings.percentages == Percentages::OfRow) aggregate.base = ShareBase::EachAcross;
    if (settings.percentages == Percentages::OfColumn) aggregate.base = ShareBase::EachWithin;
  }
  return aggregates;
}

std::vector<Field> pivot_options(const Table& table, const PivotSettings& settings) {
  if (settings.rows.empty() && settings.columns.empty() && settings.values.empty()) return {};
  PivotSettings plain = settings;
  plain.percentages = Percentages::None;
  const std::vector<Aggregate> aggregates = pivot_aggregates(table, plain);
  std::vector<Field> options =
      aggregate_options(table, aggregates.front(), pivot_statistics(summarised_columns(table, settings).front()));
  const auto offer = [&](std::string_view key) { options.push_back(field_named(pivot_schema().fields(), key)); };
  const auto is_time = [&](const std::string& name) {
    return table.find(name) && table.find(name)->type() == ColumnType::DateTime;
  };
  if (std::ranges::any_of(aggregates, can_be_a_percentage)) offer("percent");
  if (std::ranges::any_of(settings.rows, is_time) || std::ranges::any_of(settings.columns, is_time)) offer("grain");
  offer("sort");
  offer("shading");
  if (!settings.values.empty() || settings.rows.empty() || settings.columns.empty()) {
    std::erase_if(options.back().choices,
                  [](const Choice& choice) { return enumerator_of<Shading>(choice) == Shading::AgainstExpected; });
  }
  return options;
}

}  // namespace assay::explore
