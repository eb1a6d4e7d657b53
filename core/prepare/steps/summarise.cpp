#include <array>

#include "core/prepare/steps/steps.h"
#include "core/prepare/steps/totals.h"

namespace assay::steps {
namespace {

enum class Measure { Sum, Mean, Smallest, Largest, Distinct, Latest, Earliest };

Column distinct_counts(const Column& column, const std::vector<Column>& keys, const Groups& groups,
                       const Progress& progress) {
  std::vector<Column> finer = keys;
  finer.push_back(column);
  std::vector<double> counts(groups.count());
  const Groups pairs = group_rows(finer, progress);
  for (const Row row : pairs.first_row) counts[groups.of_row[row]] += column.is_blank_at(row) ? 0 : 1;
  return Column::of_numbers({}, std::move(counts));
}

struct Summarise {
  Names keys;
  Names sum;
  Names mean;
  Names smallest;
  Names largest;
  Names distinct;
  Names latest;
  Names earliest;
  std::string order;

  std::string describe() const { return "Summarise to one row for each " + quoted_list(keys); }
  StepOutcome apply(const StepInput& input) const;
};

struct MeasureSetting {
  Measure measure;
  Names Summarise::* columns;
  const char* key;
  const char* label;
  const char* help;
};

constexpr std::array<MeasureSetting, 7> measure_settings{{
    {Measure::Sum, &Summarise::sum, "sum", "Sum of", "Adds up the numbers. A group with only blanks stays blank."},
    {Measure::Mean, &Summarise::mean, "mean", "Mean of", "Averages the numbers that are not blank."},
    {Measure::Smallest, &Summarise::smallest, "min", "Smallest of", "The lowest number or the first date."},
    {Measure::Largest, &Summarise::largest, "max", "Largest of", "The highest number or the last date."},
    {Measure::Distinct, &Summarise::distinct, "distinct", "Distinct values of", "Counts the different values."},
    {Measure::Latest, &Summarise::latest, "latest", "Latest of", "The most recent value that is not blank."},
    {Measure::Earliest, &Summarise::earliest, "earliest", "Earliest of", "The oldest value that is not blank."},
}};

ColumnsOffered columns_for(Measure measure) {
  if (measure == Measure::Sum) return ColumnsOffered::Numbers;
  const bool needs_sizes = measure == Measure::Mean || measure == Measure::Smallest || measure == Measure::Largest;
  return needs_sizes ? ColumnsOffered::NumbersAndDates : ColumnsOffered::Any;
}

struct Grouping {
  std::vector<Column> keys;
  Groups groups;
  std::span<const double> order;
};

Column measured(const MeasureSetting& setting, const Column& column, const Grouping& by, const Progress& progress) {
  const Measure measure = setting.measure;
  if (measure == Measure::Distinct) return distinct_counts(column, by.keys, by.groups, progress);
  if (measure == Measure::Latest || measure == Measure::Earliest) {
    return group_ends(column, by.groups, by.order, measure == Measure::Latest ? End::Last : End::First);
  }
  if (column.is_category() || (measure == Measure::Sum && column.type() == ColumnType::DateTime)) {
    refuse_type(column, ColumnType::Number, setting.key);
  }
  if (measure == Measure::Sum) return group_sums(column, by.groups);
  if (measure == Measure::Mean) return group_means(column, by.groups);
  return group_ends(column, by.groups, column.numbers(), measure == Measure::Largest ? End::Last : End::First);
}

Grouping grouping_for(const Summarise& settings, const StepInput& input) {
  Grouping by{.keys = columns_called(input.table, settings.keys, "keys")};
  by.groups = group_rows(by.keys, input.progress);
  if (settings.order.empty() || !is_wanted(input, settings.order)) return by;
  const Column& order = input.table.column(settings.order, "order");
  if (order.is_category()) refuse_type(order, ColumnType::DateTime, "order");
  by.order = order.numbers();
  return by;
}

StepOutcome Summarise::apply(const StepInput& input) const {
  const Grouping by = grouping_for(*this, input);
  StepOutcome outcome{
      .table = Table(by.keys).take(by.groups.first_row), .row_effect = RowEffect::Combines, .row_keys = keys};
  const auto add = [&](const Column& column, const std::string& wanted, Names inputs) {
    const std::string name = unused_name(wanted, outcome.table.names());
    outcome.table = outcome.table.with(column.renamed(name));
    outcome.made_from[name] = std::move(inputs);
  };
  add(group_sizes(by.groups), "count", {});
  for (const MeasureSetting& setting : measure_settings) {
    for (const std::string& name : this->*setting.columns) {
      input.progress.check();
      if (!is_wanted(input, name)) continue;
      const Column result = measured(setting, input.table.column(name, setting.key), by, input.progress);
      const bool is_ordered =
          (setting.measure == Measure::Latest || setting.measure == Measure::Earliest) && !order.empty();
      add(result, fmt::format("{} {}", setting.key, name), is_ordered ? Names{name, order} : Names{name});
    }
  }
  outcome.notes.push_back(
      fmt::format("Turned {} into {}.", counted(input.table.rows(), "row"), counted(by.groups.count(), "row")));
  for (const Column& key : by.keys) {
    if (const std::size_t blanks = blank_count(key); blanks > 0) {
      outcome.notes.push_back(fmt::format("{} is blank in {}, and blank counts as one value.", in_quotes(key.name()),
                                          counted(blanks, "row")));
    }
  }
  return outcome;
}

std::string name_summary(const std::string& table, const Values& settings) {
  return fmt::format("{} by {}", table, list_in_words(value_of<Names>(settings, "keys"), 3));
}

}  // namespace

StepKind summarise_kind() {
  Schema<Summarise> schema;
  schema.add(&Summarise::keys, {.key = "keys",
                                .label = "One row for each",
                                .help = "Rows that agree in these columns become one, and are counted.",
                                .kind = FieldKind::Columns,
                                .unset = "Choose…",
                                .required = true});
  for (const MeasureSetting& setting : measure_settings) {
    schema.add(setting.columns, {.key = setting.key,
                                 .label = setting.label,
                                 .help = setting.help,
                                 .kind = FieldKind::Columns,
                                 .unset = "none",
                                 .offers = columns_for(setting.measure)});
  }
  schema.add(&Summarise::order, {.key = "order",
                                 .label = "Latest and earliest by",
                                 .help = "The date or number that puts each group's rows in order.",
                                 .kind = FieldKind::Column,
                                 .unset = "row order",
                                 .offers = ColumnsOffered::NumbersAndDates});
  return bind_kind({.key = "summarise",
                    .title = "Summarise by key",
                    .help = "Makes a new table with one row for each key, to get from orders to customers, say.",
                    .name_result = name_summary},
                   schema);
}

}  // namespace assay::steps
