#include <array>

#include "core/import/options.h"
#include "core/prepare/expression.h"
#include "core/prepare/recode.h"
#include "core/prepare/steps/steps.h"

namespace assay::steps {
namespace {

enum class Alteration {
  Fill,
  FillMedian,
  Blank,
  Number,
  Category,
  Date,
  Multiply,
  Round,
  Logarithm,
  Lower,
  Upper,
  Proper
};

const std::vector<Choice>& alterations() {
  static const std::vector<Choice> choices{{"fill", "Fill blanks with a value", Alteration::Fill},
                                           {"median", "Fill blanks with the median", Alteration::FillMedian},
                                           {"blank", "Make a value blank", Alteration::Blank},
                                           {"number", "Make numbers", Alteration::Number},
                                           {"category", "Make categories", Alteration::Category},
                                           {"datetime", "Make dates", Alteration::Date},
                                           {"multiply", "Multiply", Alteration::Multiply},
                                           {"round", "Round", Alteration::Round},
                                           {"log", "Take the natural logarithm", Alteration::Logarithm},
                                           {"lower", "Write in lower case", Alteration::Lower},
                                           {"upper", "Write in capitals", Alteration::Upper},
                                           {"proper", "Capitalise each word", Alteration::Proper}};
  return choices;
}

constexpr std::array learned_readings = {"decimal-mark", "date-order"};

struct ManyColumns {
  Names columns;
  Alteration alteration = Alteration::Fill;
  std::string value = "0";
  int decimals = 0;
  DecimalMark decimal_mark = DecimalMark::Automatic;
  DateOrder date_order = DateOrder::Automatic;

  const Choice& choice() const { return choice_for(alterations(), alteration); }

  std::string describe() const {
    const bool has_value = contains(std::array{Alteration::Fill, Alteration::Blank, Alteration::Multiply}, alteration);
    return fmt::format("{}{}: {}", choice().label, has_value ? fmt::format(" ({})", value) : "",
                       quoted_list(columns, 4));
  }

  template <class Function>
  static Column with_numbers(const Column& column, Function function) {
    if (column.type() != ColumnType::Number) refuse_type(column, ColumnType::Number, "columns");
    std::vector<double> numbers(column.size());
    std::ranges::transform(column.numbers(), numbers.begin(), function);
    return Column::of_numbers(column.name(), std::move(numbers));
  }

  Column recased(const Column& column, const Progress& progress) const {
    if (!column.is_category()) refuse_type(column, ColumnType::Category, "columns");
    const Table levels({Column::of_texts("x", column.levels())});
    const Column changed = evaluate_expression(levels, choice().key + "(trim(x))", progress).column;
    Names texts;
    for (std::size_t level = 0; level < changed.size(); ++level) texts.push_back(changed.text(level));
    return with_order_of(column, recoded(column.name(), column.codes(), texts));
  }

  Column blanked(const Column& column) const {
    const Values settings = {{"column", column.name()}, {"comparison", "equal"}, {"value", value}};
    Rows cells = all_rows(column.size());
    for (const Row row : apply_step({.table = Table({column}), .step = {"filter", settings}}).origins)
      cells[row] = no_row;
    return column.take(cells);
  }

  /// By the step for one column, whose learning is kept under the column's place.
  Column delegated(const Column& column, std::size_t place, const StepInput& input, Values& learned) const {
    const bool fills = alteration == Alteration::Fill || alteration == Alteration::FillMedian;
    Step step{.kind = fills ? "fill" : "retype", .settings = changed(input.step.settings, {{"column", column.name()}})};
    step.settings[fills ? "with" : "type"] = alteration == Alteration::Fill ? "value" : choice().key;
    step.settings["value"] = value;
    const std::vector<double> median = value_of<Grid>(input.step.learned, "medians")[column.name()];
    if (median.size() == 2) step.learned = {{"value", median[0]}, {"offset", median[1]}};
    for (const char* key : learned_readings) {
      if (const auto each = value_of<Names>(input.step.learned, key); place < each.size() && !each[place].empty())
        step.learned[key] = each[place];
    }
    const StepOutcome outcome =
        apply_step({Table({column}), step, input.scoring && alteration != Alteration::Fill, input.progress});
    if (alteration == Alteration::FillMedian) {
      std::get<Grid>(learned.try_emplace("medians", Grid()).first->second)[column.name()] = {
          value_of<double>(outcome.learned, "value"), value_of<double>(outcome.learned, "offset")};
    } else if (!fills) {
      for (const char* key : learned_readings) {
        std::get<Names>(learned.try_emplace(key, Names(columns.size())).first->second)[place] =
            value_of<std::string>(outcome.learned, key);
      }
    }
    return outcome.table.columns().front();
  }

  Column altered(const Column& column, std::size_t place, const StepInput& input, Values& learned) const {
    switch (alteration) {
      case Alteration::Blank:
        return blanked(column);
      case Alteration::Multiply:
        return with_numbers(column, [by = typed_number(value, column, "value")](double number) { return number * by; });
      case Alteration::Round:
        return with_numbers(
            column, [scale = std::pow(10.0, decimals)](double number) { return std::round(number * scale) / scale; });
      case Alteration::Logarithm:
        return with_numbers(column, [](double number) { return std::log(number); });
      case Alteration::Lower:
      case Alteration::Upper:
      case Alteration::Proper:
        return recased(column, input.progress);
      default:
        return delegated(column, place, input, learned);
    }
  }

  StepOutcome apply(const StepInput& input) const {
    StepOutcome outcome;
    std::map<std::string, std::size_t> places;
    for (const std::string& name : columns) {
      if (!input.scoring) input.table.column(name, "columns");
      places.emplace(name, places.size());
    }
    std::vector<Column> all = input.table.columns();
    std::size_t filled = 0;
    std::size_t emptied = 0;
    for (Column& column : all) {
      const auto place = places.find(column.name());
      if (place == places.end()) continue;
      input.progress.check();
      const std::size_t before = blank_count(column);
      column = altered(column, place->second, input, outcome.learned);
      const std::size_t after = blank_count(column);
      filled += before - std::min(before, after);
      emptied += after - std::min(before, after);
      outcome.made_from[column.name()] = {column.name()};
    }
    outcome.table = Table(std::move(all));
    outcome.notes = {fmt::format("Changed {}.", counted(outcome.made_from.size(), "column"))};
    if (filled > 0) outcome.notes.push_back(fmt::format("Filled {}.", counted(filled, "blank")));
    if (emptied > 0) outcome.notes.push_back(fmt::format("{} became blank.", counted(emptied, "cell")));
    return outcome;
  }
};

}  // namespace

StepKind many_columns_kind() {
  Schema<ManyColumns> schema;
  schema.add(&ManyColumns::columns, columns_field("columns", "Columns", "Each is changed in place."))
      .add(&ManyColumns::alteration, {.key = "change",
                                      .label = "Change",
                                      .help = "Cells that it cannot apply to become blanks, and are counted.",
                                      .kind = FieldKind::Choice,
                                      .choices = alterations()})
      .add(&ManyColumns::value, {.key = "value",
                                 .label = "Value",
                                 .help = "A number, a date such as 2024-03-01, or text, to suit the columns.",
                                 .shown_when = Condition{"change", {"fill", "blank", "multiply"}},
                                 .required = true})
      .add(&ManyColumns::decimals, {.key = "decimals",
                                    .label = "Decimals",
                                    .help = "How many to keep. With -2, numbers are rounded to hundreds.",
                                    .kind = FieldKind::Integer,
                                    .min = -12,
                                    .max = 12,
                                    .shown_when = Condition{"change", {"round"}}})
      .add(&ManyColumns::decimal_mark, reader_field("decimal-mark", {"change", {"number"}}))
      .add(&ManyColumns::date_order, reader_field("date-order", {"change", {"datetime"}}));
  return bind_kind({.key = "many",
                    .title = "Change many columns",
                    .help = "Makes the same change to several columns at once.",
                    .learned_keys = {"medians", "decimal-mark", "date-order"}},
                   schema);
}

}  // namespace assay::steps
