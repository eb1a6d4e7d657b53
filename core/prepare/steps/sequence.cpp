#include <utility>

#include "core/import/cells/calendar.h"
#include "core/prepare/steps/steps.h"
#include "core/prepare/steps/totals.h"

namespace assay::steps {
namespace {

enum class Along { Previous, Change, RunningTotal, TotalBefore, Position };

const std::vector<Choice>& alongs() {
  static const std::vector<Choice> choices{{"previous", "Previous value", Along::Previous},
                                           {"change", "Change since the previous row", Along::Change},
                                           {"running", "Running total", Along::RunningTotal},
                                           {"before", "Total of the rows before", Along::TotalBefore},
                                           {"position", "Position: 1, 2, 3", Along::Position}};
  return choices;
}

/// The rows that have a place in the `order`, with ties as in the table; or all, as in the table.
Rows rows_in_order(std::size_t rows, const Column* order) {
  if (!order) return all_rows(rows);
  std::vector<std::pair<double, Row>> keyed;
  for (Row row = 0; row < rows; ++row) {
    if (!order->is_blank_at(row)) keyed.emplace_back(order->numbers()[row], row);
  }
  if (!std::ranges::is_sorted(keyed)) std::ranges::sort(keyed);
  Rows ordered(keyed.size());
  std::ranges::transform(keyed, ordered.begin(), &std::pair<double, Row>::second);
  return ordered;
}

struct Sequence {
  Along along = Along::Previous;
  std::string column;
  Names keys;
  std::string order;
  std::string name;

  std::string title() const {
    if (!name.empty()) return name;
    if (along == Along::Position) return "position";
    if (along == Along::Previous) return "previous " + column;
    if (along == Along::Change) return "change in " + column;
    return along == Along::RunningTotal ? "running total of " + column : fmt::format("total {} before", column);
  }

  std::string describe() const {
    return fmt::format("Add {}{}{}", in_quotes(title()), keys.empty() ? "" : " within each " + quoted_list(keys),
                       order.empty() ? "" : ", by " + in_quotes(order));
  }

  /// `previous` is each row's predecessor within its key.
  Column computed(const Table& table, const Rows& ordered, const Rows& previous) const {
    if (along == Along::Previous) return table.column(column, "column").take(previous);
    const Column* source = along == Along::Position ? nullptr : &table.column(column, "column");
    const bool counts_days = along == Along::Change && source->type() == ColumnType::DateTime;
    if (source && !counts_days && source->type() != ColumnType::Number)
      refuse_type(*source, ColumnType::Number, "column");
    const auto amount = [&](Row row) { return !source ? 1 : source->is_blank_at(row) ? 0 : source->numbers()[row]; };
    std::vector<double> numbers(table.rows(), blank);
    for (const Row row : ordered) {
      const Row before = previous[row];
      if (along == Along::Change) {
        if (before != no_row)
          numbers[row] =
              (source->numbers()[row] - source->numbers()[before]) / (counts_days ? reading::seconds_in_day : 1);
      } else if (along == Along::TotalBefore) {
        numbers[row] = before == no_row ? 0 : numbers[before] + amount(before);
      } else {
        numbers[row] = (before == no_row ? 0 : numbers[before]) + amount(row);
      }
    }
    std::ranges::transform(numbers, numbers.begin(), without_rounding_noise);
    return Column::of_numbers({}, std::move(numbers));
  }

  StepOutcome apply(const StepInput& input) const {
    const Table& table = input.table;
    const Column* times = order.empty() ? nullptr : &table.column(order, "order");
    if (times && times->is_category()) refuse_type(*times, ColumnType::DateTime, "order");
    const Groups groups = keys.empty() ? Groups{Rows(table.rows()), {0}}
                                       : group_rows(columns_called(table, keys, "keys"), input.progress);
    const Rows ordered = rows_in_order(table.rows(), times);
    input.progress.check();
    Rows previous(table.rows(), no_row);
    Rows latest(groups.count(), no_row);
    for (const Row row : ordered) previous[row] = std::exchange(latest[groups.of_row[row]], row);

    Names inputs = keys;
    if (times) inputs.push_back(order);
    if (along != Along::Position) inputs.push_back(column);
    StepOutcome outcome = with_new_column(table, computed(table, ordered, previous).renamed(title()), inputs);
    const bool holds_own_value = along == Along::Change || along == Along::RunningTotal;
    outcome.restates[title()] = holds_own_value ? Names{column} : Names();
    outcome.reads_other_rows = true;
    return outcome;
  }
};

}  // namespace

StepKind sequence_kind() {
  Field column = column_field("column", "Of", "The column to look back on. A change in a date is in days.");
  column.shown_when = Condition{"what", {"previous", "change", "running", "before"}};
  Schema<Sequence> schema;
  schema
      .add(&Sequence::along, {.key = "what",
                              .label = "Add",
                              .help = "A blank adds nothing to a total.",
                              .kind = FieldKind::Choice,
                              .choices = alongs()})
      .add(&Sequence::column, column)
      .add(&Sequence::keys, {.key = "keys",
                             .label = "Within each",
                             .help = "It starts afresh for each value of these, such as each customer.",
                             .kind = FieldKind::Columns,
                             .unset = "the whole table"})
      .add(&Sequence::order,
           {.key = "order",
            .label = "In order of",
            .help = "A date or a number. Ties stay as in the table, and a row without one gets a blank.",
            .kind = FieldKind::Column,
            .unset = "row order",
            .offers = ColumnsOffered::NumbersAndDates})
      .add(&Sequence::name, new_column_field());
  return bind_kind({.key = "sequence",
                    .title = "Previous value or running total",
                    .help = "Adds a column that looks back over earlier rows, such as a customer's previous order."},
                   schema);
}

}  // namespace assay::steps
