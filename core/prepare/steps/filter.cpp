#include <array>
#include <set>

#include "core/base/text.h"
#include "core/import/cells/calendar.h"
#include "core/prepare/expression.h"
#include "core/prepare/steps/steps.h"

namespace assay::steps {
namespace {

template <class Test>
StepOutcome keep_rows(const Table& table, Names keys, Test is_kept) {
  Rows kept;
  for (Row row = 0; row < table.rows(); ++row) {
    if (is_kept(row)) kept.push_back(row);
  }
  return {.table = kept.size() == table.rows() ? table : table.take(kept),
          .notes = {fmt::format("Kept {} of {}.", in_words(static_cast<double>(kept.size())),
                                counted(table.rows(), "row"))},
          .row_effect = RowEffect::Drops,
          .row_keys = std::move(keys)};
}

void note_dropped_blanks(StepOutcome& outcome, const Column& tested) {
  if (const std::size_t blanks = blank_count(tested); blanks > 0) {
    outcome.notes.front() +=
        fmt::format(" The condition met a blank in {} of those left out.", in_words(static_cast<double>(blanks)));
  }
}

double start_of_day(double clock) { return std::floor(clock / reading::seconds_in_day) * reading::seconds_in_day; }

enum class Comparison { OneOf, NoneOf, Equal, Unequal, Less, AtMost, More, AtLeast, Contains, Blank, NotBlank };

const std::vector<Choice>& comparisons() {
  static const std::vector<Choice> choices{{"one-of", "is one of", Comparison::OneOf},
                                           {"none-of", "is none of", Comparison::NoneOf},
                                           {"equal", "equals", Comparison::Equal},
                                           {"unequal", "does not equal", Comparison::Unequal},
                                           {"less", "is less than", Comparison::Less},
                                           {"at-most", "is at most", Comparison::AtMost},
                                           {"more", "is more than", Comparison::More},
                                           {"at-least", "is at least", Comparison::AtLeast},
                                           {"contains", "contains", Comparison::Contains},
                                           {"blank", "is blank", Comparison::Blank},
                                           {"not-blank", "is not blank", Comparison::NotBlank}};
  return choices;
}

struct Filter {
  std::string column;
  Comparison comparison = Comparison::OneOf;
  Names values;
  std::string value;

  bool is_list() const { return comparison == Comparison::OneOf || comparison == Comparison::NoneOf; }
  bool is_about_size() const {
    return contains(std::array{Comparison::Less, Comparison::AtMost, Comparison::More, Comparison::AtLeast},
                    comparison);
  }
  bool is_about_blanks() const { return comparison == Comparison::Blank || comparison == Comparison::NotBlank; }

  bool keeps_blanks() const {
    return comparison == Comparison::NoneOf || comparison == Comparison::Unequal || comparison == Comparison::Blank;
  }

  std::string describe() const {
    const std::string& words = choice_for(comparisons(), comparison).label;
    const std::string start = fmt::format("Keep rows where {} {}", in_quotes(column), words);
    if (is_about_blanks()) return start;
    return start + " " + (is_list() ? quoted_list(values) : in_quotes(value));
  }

  /// For each level, whether its rows stay.
  std::vector<bool> kept_levels(const Column& category) const {
    const std::set<std::string> listed(values.begin(), values.end());
    const std::string sought = case_folded(value);
    std::vector<bool> kept;
    for (const std::string& level : category.levels()) {
      if (is_list()) {
        kept.push_back(listed.contains(level) != keeps_blanks());
      } else if (comparison == Comparison::Contains) {
        kept.push_back(case_folded(level).find(sought) != std::string::npos);
      } else {
        kept.push_back((case_folded(level) == sought) != keeps_blanks());
      }
    }
    return kept;
  }

  StepOutcome by_text(const Table& table) const {
    if (is_about_size()) refuse_type(table.column(column), ColumnType::Number, "comparison");
    const Column category = table.column(column).as_category();
    const std::vector<bool> kept = kept_levels(category);
    return keep_rows(table, {column}, [&](Row row) {
      const Code code = category.codes()[row];
      return code == blank_code ? keeps_blanks() : kept[static_cast<std::size_t>(code)];
    });
  }

  bool holds(double cell, double bound) const {
    switch (comparison) {
      case Comparison::Less:
        return cell < bound;
      case Comparison::AtMost:
        return cell <= bound;
      case Comparison::More:
        return cell > bound;
      case Comparison::AtLeast:
        return cell >= bound;
      default:
        return (cell == bound) != keeps_blanks();
    }
  }

  StepOutcome by_size(const Table& table) const {
    const Column& tested = table.column(column);
    const auto keep_by = [&](double bound, const auto& cell_at) {
      return keep_rows(table, {column}, [&](Row row) { return holds(cell_at(row), bound); });
    };
    const auto stored = [&](Row row) { return tested.numbers()[row]; };
    if (tested.type() == ColumnType::Number) return keep_by(typed_number(value, tested, "value"), stored);
    const Moment bound = typed_date(value, tested, "value");
    if (bound.offset) return keep_by(bound.instant(), stored);
    // A date without a time stands for its whole day.
    const bool by_day = value.find(':') == std::string::npos && bound.clock == start_of_day(bound.clock);
    return keep_by(bound.clock,
                   [&](Row row) { return by_day ? start_of_day(tested.local_time(row)) : tested.local_time(row); });
  }

  StepOutcome apply(const StepInput& input) const {
    const Column& tested = input.table.column(column, "column");
    if (is_about_blanks()) {
      return keep_rows(input.table, {column}, [&](Row row) { return tested.is_blank_at(row) == keeps_blanks(); });
    }
    const bool is_textual = tested.is_category() || is_list() || comparison == Comparison::Contains;
    StepOutcome outcome = is_textual ? by_text(input.table) : by_size(input.table);
    if (!keeps_blanks()) note_dropped_blanks(outcome, tested);
    return outcome;
  }
};

struct Where {
  std::string expression;

  std::string describe() const { return "Keep rows where " + expression; }

  StepOutcome apply(const StepInput& input) const {
    const Evaluated condition = evaluate_condition(input.table, expression, input.progress);
    StepOutcome outcome = keep_rows(input.table, condition.inputs,
                                    [&](Row row) { return std::abs(condition.column.numbers()[row]) > 0; });
    note_dropped_blanks(outcome, condition.column);
    return outcome;
  }
};

}  // namespace

StepKind filter_kind() {
  Schema<Filter> schema;
  schema
      .add(&Filter::column, {.key = "column",
                             .label = "Column",
                             .help = "The column to test.",
                             .kind = FieldKind::Column,
                             .required = true})
      .add(&Filter::comparison, {.key = "comparison",
                                 .label = "Keep rows where it",
                                 .help = "Blanks pass only “is none of”, “does not equal” and “is blank”.",
                                 .kind = FieldKind::Choice,
                                 .choices = comparisons()})
      .add(&Filter::values, {.key = "values",
                             .label = "Values",
                             .help = "The values to look for.",
                             .kind = FieldKind::Levels,
                             .unset = "Choose…",
                             .level_of = "column",
                             .shown_when = Condition{"comparison", {"one-of", "none-of"}},
                             .required = true})
      .add(&Filter::value,
           {.key = "value",
            .label = "Value",
            .help = "A number, a date such as 2024-03-01, or text in any letter case.",
            .shown_when =
                Condition{"comparison", {"equal", "unequal", "less", "at-most", "more", "at-least", "contains"}},
            .required = true});
  return bind_kind({.key = "filter", .title = "Filter rows", .help = "Keeps the rows that pass a test on one column."},
                   schema);
}

StepKind where_kind() {
  Schema<Where> schema;
  schema.add(&Where::expression, {.key = "expression",
                                  .label = "Expression",
                                  .help = "For example: age >= 18 AND country IN ('UK', 'IE')",
                                  .required = true});
  return bind_kind({.key = "where",
                    .title = "Filter by expression",
                    .help = "Keeps the rows where a condition holds, such as age >= 18 AND country IN ('UK', 'IE')."},
                   schema);
}

}  // namespace assay::steps
