#include <array>
#include <set>

#include <compare>
#include "core/base/text.h"
#include "core/prepare/expression.h"
#include "core/prepare/steps/steps.h"

namespace assay::steps {
namespace {

template <class Test>
StepOutcome keep_rows(const Table& table, Names keys, Test is_kept) {
  return with_rows(table, all_rows_where(table.rows(), is_kept), std::move(keys));
}

void note_dropped_blanks(StepOutcome& outcome, const Column& tested) {
  if (const std::size_t blanks = blank_count(tested); blanks > 0) {
    outcome.notes.front() +=
        fmt::format(" The condition met a blank in {} of those left out.", in_words(static_cast<double>(blanks)));
  }
}

enum class Comparison {
  OneOf,
  NoneOf,
  Equal,
  Unequal,
  Less,
  AtMost,
  More,
  AtLeast,
  Between,
  Outside,
  Contains,
  Blank,
  NotBlank
};

const std::vector<Choice>& comparisons() {
  static const std::vector<Choice> choices{{"one-of", "is one of", Comparison::OneOf},
                                           {"none-of", "is none of", Comparison::NoneOf},
                                           {"equal", "equals", Comparison::Equal},
                                           {"unequal", "does not equal", Comparison::Unequal},
                                           {"less", "is less than", Comparison::Less},
                                           {"at-most", "is at most", Comparison::AtMost},
                                           {"more", "is more than", Comparison::More},
                                           {"at-least", "is at least", Comparison::AtLeast},
                                           {"between", "is between", Comparison::Between},
                                           {"outside", "is not between", Comparison::Outside},
                                           {"contains", "contains", Comparison::Contains},
                                           {"blank", "is blank", Comparison::Blank},
                                           {"not-blank", "is not blank", Comparison::NotBlank}};
  return choices;
}

/// A typed number or date, against which a column's cells are compared.
class Bound {
 public:
  Bound(const Column& column, const std::string& text, const std::string& key) : column_(column) {
    if (column.type() == ColumnType::Number) {
      value_ = typed_number(text, column, key);
      return;
    }
    const Moment moment = typed_date(text, column, key);
    value_ = moment.instant();
    by_clock_ = !moment.offset;
    // A date without a time stands for its whole day.
    by_day_ = by_clock_ && text.find(':') == std::string::npos && moment.clock == start_of_day(moment.clock);
  }

  /// Unordered for a blank.
  std::partial_ordering compare(Row row) const {
    const double cell = by_clock_ ? column_.local_time(row) : column_.numbers()[row];
    return (by_day_ ? start_of_day(cell) : cell) <=> value_;
  }

 private:
  const Column& column_;
  double value_ = 0;
  bool by_clock_ = false;
  bool by_day_ = false;
};

struct Filter {
  std::string column;
  Comparison comparison = Comparison::OneOf;
  Names values;
  std::string value;
  std::string upper;

  bool is_list() const { return comparison == Comparison::OneOf || comparison == Comparison::NoneOf; }
  bool is_range() const { return comparison == Comparison::Between || comparison == Comparison::Outside; }
  bool is_about_size() const {
    return is_range() ||
           contains(std::array{Comparison::Less, Comparison::AtMost, Comparison::More, Comparison::AtLeast},
                    comparison);
  }
  bool is_about_blanks() const { return comparison == Comparison::Blank || comparison == Comparison::NotBlank; }

  bool keeps_blanks() const {
    return comparison == Comparison::NoneOf || comparison == Comparison::Unequal || comparison == Comparison::Blank ||
           comparison == Comparison::Outside;
  }

  std::string describe() const {
    const std::string& words = choice_for(comparisons(), comparison).label;
    const std::string start = fmt::format("Keep rows where {} {}", in_quotes(column), words);
    if (is_about_blanks()) return start;
    if (is_range()) return fmt::format("{} {} and {}", start, value, upper);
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

  bool holds(std::partial_ordering to_value) const {
    switch (comparison) {
      case Comparison::Less:
        return std::is_lt(to_value);
      case Comparison::AtMost:
        return std::is_lteq(to_value);
      case Comparison::More:
        return std::is_gt(to_value);
      case Comparison::AtLeast:
        return std::is_gteq(to_value);
      default:
        return std::is_eq(to_value) != keeps_blanks();
    }
  }

  StepOutcome by_size(const Table& table) const {
    const Column& tested = table.column(column);
    const Bound bound(tested, value, "value");
    if (!is_range()) return keep_rows(table, {column}, [&](Row row) { return holds(bound.compare(row)); });
    const Bound end(tested, upper, "upper");
    return keep_rows(table, {column}, [&](Row row) {
      return (std::is_gteq(bound.compare(row)) && std::is_lteq(end.compare(row))) != keeps_blanks();
    });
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
      .add(&Filter::comparison,
           {.key = "comparison",
            .label = "Keep rows where it",
            .help = "Blanks pass only “is none of”, “does not equal”, “is not between” and “is blank”.",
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
      .add(&Filter::value, {.key = "value",
                            .label = "Value",
                            .help = "A number, a date such as 2024-03-01, or text in any letter case.",
                            .shown_when = Condition{"comparison",
                                                    {"equal", "unequal", "less", "at-most", "more", "at-least",
                                                     "between", "outside", "contains"}},
                            .required = true})
      .add(&Filter::upper, {.key = "upper",
                            .label = "And",
                            .help = "The upper end. Both ends count as between.",
                            .shown_when = Condition{"comparison", {"between", "outside"}},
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
