#include "core/import/cells/calendar.h"
#include "core/import/convert.h"
#include "core/prepare/expression.h"
#include "core/prepare/recode.h"
#include "core/prepare/steps/steps.h"

namespace assay::steps {
namespace {

struct Ratio {
  std::string numerator;
  std::string denominator;
  std::string name;

  std::string describe() const { return fmt::format("Divide {} by {}", in_quotes(numerator), in_quotes(denominator)); }

  StepOutcome apply(const StepInput& input) const {
    const auto above = column_of_type(input.table, numerator, ColumnType::Number, "numerator").numbers();
    const auto below = column_of_type(input.table, denominator, ColumnType::Number, "denominator").numbers();
    std::vector<double> ratios(above.size());
    std::ranges::transform(above, below, ratios.begin(), std::divides());
    const std::string title = name.empty() ? numerator + " per " + denominator : name;
    return with_new_column(input.table, Column::of_numbers(title, std::move(ratios)), {numerator, denominator});
  }
};

enum class Operation { Plus, Minus, Times, Over };
enum class Operand { Column, Number };

const std::vector<Choice>& operations() {
  static const std::vector<Choice> choices{{"plus", "plus", Operation::Plus},
                                           {"minus", "minus", Operation::Minus},
                                           {"times", "times", Operation::Times},
                                           {"over", "divided by", Operation::Over}};
  return choices;
}

struct Arithmetic {
  std::string left;
  Operation operation = Operation::Times;
  Operand operand = Operand::Column;
  std::string right;
  std::optional<double> number;
  std::string name;

  std::string formula() const {
    return fmt::format("{} {} {}", left, choice_for(operations(), operation).label,
                       operand == Operand::Column ? right : fmt::format("{}", number.value_or(0)));
  }

  std::string describe() const { return "Compute " + formula(); }

  double result_of(double one, double other) const {
    if (operation == Operation::Plus) return one + other;
    if (operation == Operation::Minus) return one - other;
    return operation == Operation::Times ? one * other : one / other;
  }

  StepOutcome apply(const StepInput& input) const {
    const auto lefts = column_of_type(input.table, left, ColumnType::Number, "left").numbers();
    Names inputs = {left};
    std::span<const double> rights;
    if (operand == Operand::Column)
      rights = column_of_type(input.table, inputs.emplace_back(right), ColumnType::Number, "right").numbers();
    std::vector<double> results(lefts.size());
    for (std::size_t row = 0; row < results.size(); ++row)
      results[row] = result_of(lefts[row], rights.empty() ? number.value_or(blank) : rights[row]);
    return with_new_column(input.table, Column::of_numbers(name.empty() ? formula() : name, std::move(results)),
                           inputs);
  }
};

constexpr auto heeds_clocks = "own-clocks";

/// Carries out a step that reads clocks. One that was saved when every time was read in UTC goes on scoring so, for its
/// model learned from those hours.
template <class Apply>
StepOutcome on_learned_clocks(const StepInput& input, Apply apply) {
  Table table = input.table;
  if (input.scoring && !value_of<bool>(input.step.learned, heeds_clocks)) {
    for (const Column& column : input.table.columns()) {
      if (!column.offsets().empty())
        table = table.with(numbers_like(column, {column.numbers().begin(), column.numbers().end()}));
    }
  }
  StepOutcome outcome = apply(table);
  outcome.learned[heeds_clocks] = true;
  return outcome;
}

enum class Until { Column, Date, Latest };

struct Days {
  std::string from;
  Until until = Until::Column;
  std::string to;
  std::string date;
  std::string name;

  std::string describe() const {
    const std::string end = until == Until::Column ? in_quotes(to) : until == Until::Date ? date : "its latest date";
    return fmt::format("Count the days from {} to {}", in_quotes(from), end);
  }

  StepOutcome between_columns(const Table& table, Column starts) const {
    Column ends = column_of_type(table, to, ColumnType::DateTime, "to");
    align_clocks(starts, ends);
    std::vector<double> days(ends.size());
    std::ranges::transform(starts.numbers(), ends.numbers(), days.begin(),
                           [](double start, double end) { return (end - start) / reading::seconds_in_day; });
    const std::string title = name.empty() ? fmt::format("days from {} to {}", from, to) : name;
    return with_new_column(table, Column::of_numbers(title, std::move(days)), {from, to});
  }

  Moment fixed_end(const StepInput& input, const Column& starts) const {
    if (until == Until::Date) return typed_date(date, starts, "date");
    if (input.scoring) return {.clock = value_of<double>(input.step.learned, "end"), .offset = 0};
    double latest = blank;
    for (const double start : starts.numbers()) latest = std::fmax(latest, start);
    if (is_blank(latest)) refuse_setting("from", "{} holds no dates.", in_quotes(from));
    const UtcOffset offset = offset_nearest(starts, latest);
    return {.clock = latest + 60.0 * offset, .offset = offset};
  }

  StepOutcome count_in(const Table& table, const StepInput& input) const {
    const Column& starts = column_of_type(table, from, ColumnType::DateTime, "from");
    if (until == Until::Column) return between_columns(table, starts);
    const Moment end = fixed_end(input, starts);
    const Column counted_from = end.offset ? starts : clock_times(starts);
    std::vector<double> days(starts.size());
    std::ranges::transform(counted_from.numbers(), days.begin(),
                           [&](double start) { return (end.instant() - start) / reading::seconds_in_day; });
    const std::string title = name.empty() ? "days since " + from : name;
    StepOutcome outcome = with_new_column(table, Column::of_numbers(title, std::move(days)), {from});
    outcome.learned["end"] = end.instant();
    outcome.notes.push_back(fmt::format("Days are counted to {}.", in_words(end.clock, NumberStyle::Date)));
    return outcome;
  }

  StepOutcome apply(const StepInput& input) const {
    return on_learned_clocks(input, [&](const Table& table) { return count_in(table, input); });
  }
};

/// A batch to score may happen to give only blanks, or only numbers.
Column as_learned_type(const Column& column, const StepInput& input) {
  const auto learned = value_of<std::string>(input.step.learned, "type");
  for (const ColumnType type : {ColumnType::Number, ColumnType::Category, ColumnType::DateTime}) {
    if (type_name(type) == learned) return convert_column(column, type, {}, input.progress).column;
  }
  return column;
}

struct Derive {
  std::string name;
  std::string expression;

  std::string describe() const { return fmt::format("Compute {} as {}", in_quotes(name), expression); }

  StepOutcome apply(const StepInput& input) const {
    return on_learned_clocks(input, [&](const Table& table) {
      Evaluated evaluated = evaluate_expression(table, expression, input.progress);
      Column column = evaluated.column.renamed(name);
      if (input.scoring) column = as_learned_type(column, input);
      StepOutcome outcome = with_new_column(table, column, std::move(evaluated.inputs));
      outcome.learned["type"] = std::string(type_name(column.type()));
      return outcome;
    });
  }
};

}  // namespace

StepKind ratio_kind() {
  Schema<Ratio> schema;
  schema
      .add(&Ratio::numerator, {.key = "numerator",
                               .label = "Divide",
                               .help = "The number above the line.",
                               .kind = FieldKind::Column,
                               .required = true,
                               .offers = ColumnsOffered::Numbers})
      .add(&Ratio::denominator, {.key = "denominator",
                                 .label = "By",
                                 .help = "Where this is zero, the ratio is blank.",
                                 .kind = FieldKind::Column,
                                 .required = true,
                                 .offers = ColumnsOffered::Numbers})
      .add(&Ratio::name, new_column_field());
  return bind_kind({.key = "ratio", .title = "Ratio", .help = "Adds a column that divides one number by another."},
                   schema);
}

StepKind arithmetic_kind() {
  Field right = column_field("right", "That column", "A blank in either gives a blank.", ColumnsOffered::Numbers);
  right.shown_when = Condition{"with", {"column"}};
  Schema<Arithmetic> schema;
  schema.add(&Arithmetic::left, column_field("left", "Take", "The column to start from.", ColumnsOffered::Numbers))
      .add(&Arithmetic::operation, {.key = "operation",
                                    .label = "Operation",
                                    .help = "Dividing by zero gives a blank.",
                                    .kind = FieldKind::Choice,
                                    .choices = operations()})
      .add(&Arithmetic::operand,
           {.key = "with",
            .label = "With",
            .help = "Another column, or the same number for every row.",
            .kind = FieldKind::Choice,
            .choices = {{"column", "Another column", Operand::Column}, {"number", "A number", Operand::Number}}})
      .add(&Arithmetic::right, right)
      .add(&Arithmetic::number, {.key = "number",
                                 .label = "That number",
                                 .help = "Such as 1.2 to add a fifth.",
                                 .kind = FieldKind::Number,
                                 .min = -1e15,
                                 .max = 1e15,
                                 .shown_when = Condition{"with", {"number"}},
                                 .required = true})
      .add(&Arithmetic::name, new_column_field());
  return bind_kind({.key = "arithmetic",
                    .title = "Arithmetic",
                    .help = "Adds a column that adds, subtracts, multiplies or divides, such as price times quantity."},
                   schema);
}

StepKind days_kind() {
  Schema<Days> schema;
  schema
      .add(&Days::from, {.key = "from",
                         .label = "From",
                         .help = "The column of start dates.",
                         .kind = FieldKind::Column,
                         .required = true,
                         .offers = ColumnsOffered::Dates})
      .add(&Days::until,
           {.key = "until",
            .label = "To",
            .help = "The latest date is fixed when the step is applied, and scoring counts to that same date.",
            .kind = FieldKind::Choice,
            .choices = {{"column", "Another column", Until::Column},
                        {"date", "A fixed date", Until::Date},
                        {"latest", "Its latest date", Until::Latest}}})
      .add(&Days::to, {.key = "to",
                       .label = "End date",
                       .help = "Where this is the earlier date, the count is negative.",
                       .kind = FieldKind::Column,
                       .shown_when = Condition{"until", {"column"}},
                       .required = true,
                       .offers = ColumnsOffered::Dates})
      .add(&Days::date, {.key = "date",
                         .label = "Date",
                         .help = "Such as 2024-03-01.",
                         .shown_when = Condition{"until", {"date"}},
                         .required = true})
      .add(&Days::name, new_column_field());
  return bind_kind({.key = "days",
                    .title = "Days between",
                    .help = "Adds a column that counts the days from one date to another.",
                    .learned_keys = {"end", heeds_clocks}},
                   schema);
}

StepKind derive_kind() {
  Schema<Derive> schema;
  schema.add(&Derive::name, {.key = "name", .label = "New column", .help = new_column_field().help, .required = true})
      .add(&Derive::expression, {.key = "expression",
                                 .label = "Expression",
                                 .help = "For example: CASE WHEN visits > 3 THEN 'loyal' ELSE 'new' END",
                                 .required = true});
  return bind_kind({.key = "derive",
                    .title = "Column from expression",
                    .help = "Adds a column computed from each row, such as price * quantity.",
                    .learned_keys = {"type", heeds_clocks}},
                   schema);
}

}  // namespace assay::steps
