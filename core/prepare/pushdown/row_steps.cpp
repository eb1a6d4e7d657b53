#include "core/prepare/pushdown/row_steps.h"

#include <cmath>
#include <map>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/cells/calendar.h"
#include "core/import/convert.h"
#include "core/prepare/moment.h"
#include "core/prepare/pushdown/sql_expression.h"

namespace assay::pushdown {
namespace {

using server::SqlValue;

/// With the default for one that is absent.
template <class T = std::string>
T setting_of(const Step& step, const std::string& key) {
  return value_of<T>(current_value(item_with(step_kind(step.kind).fields, key, &Field::key), step.settings));
}

Table applied_to(const Column& column, const Step& step) {
  return apply_step({.table = Table({column}), .step = step, .scoring = true}).table;
}

/// Each value of the step's one input, and then a blank. Whatever the step does to these, it does to every row.
Column every_value(const Scope& scope, const Names& inputs) {
  const std::optional<Column> values = inputs.size() == 1 ? scope.distinct(scope.column(inputs.front())) : std::nullopt;
  if (!values) throw Untranslatable();
  Rows rows = all_rows(values->size());
  rows.push_back(no_row);
  return values->take(rows);
}

std::string kept_values(const Scope& scope, const Step& step, const Names& inputs) {
  const Column kept = applied_to(every_value(scope, inputs), step).columns().front();
  const std::string& cell = scope.column(kept.name()).value.sql;
  Names items;
  for (std::size_t row = 0; row < kept.size(); ++row) {
    if (!kept.is_blank_at(row)) items.push_back(scope.sql.cell(kept, row));
  }
  return is_among(cell, items) + (items.size() < kept.size() ? fmt::format(" OR {} IS NULL", cell) : "");
}

SqlValue looked_up(const Scope& scope, const Step& step, const Names& inputs, const std::string& name) {
  const Column from = every_value(scope, inputs);
  const Column to = applied_to(from, step).column(name);
  if (to.size() != from.size() || !to.offsets().empty()) throw Untranslatable();
  const std::string& cell = scope.column(from.name()).value.sql;
  std::map<std::string, Names> by_result;
  for (std::size_t row = 0; row + 1 < from.size(); ++row)
    by_result[scope.sql.cell(to, row)].push_back(scope.sql.cell(from, row));
  std::string sql = fmt::format("CASE WHEN {} IS NULL THEN {}", cell, scope.sql.cell(to, to.size() - 1));
  for (const auto& [result, items] : by_result) sql += fmt::format(" WHEN {} THEN {}", is_among(cell, items), result);
  return {to.is_category() ? scope.sql.to_text(sql + " END") : sql + " END", to.type()};
}

/// A date without a time stands for its whole day.
std::string date_test(const server::Sql& sql, const std::string& cell, std::string_view sign,
                      const std::string& typed) {
  const Moment bound = typed_moment(typed).value_or(Moment());
  const std::string start = sql.time(bound.instant());
  if (bound.offset || contains(typed, ':') || std::fmod(bound.clock, reading::seconds_in_day) != 0 || sign == "<" ||
      sign == ">=") {
    return fmt::format("{} {} {}", cell, sign, start);
  }
  const std::string end = sql.time(bound.clock + reading::seconds_in_day);
  if (sign == "=") return fmt::format("{0} >= {1} AND {0} < {2}", cell, start, end);
  return fmt::format("{} {} {}", cell, sign == ">" ? ">=" : "<", end);
}

/// The filter's test, where it is not the denial of another.
std::string plain_test(const Scope& scope, const Step& step, const std::string& comparison) {
  const NamedValue& column = scope.column(setting_of(step, "column"));
  const std::string& cell = column.value.sql;
  const std::string typed = setting_of(step, "value");
  if (comparison == "between") {
    Step to_upper = step;
    to_upper.settings["value"] = setting_of(step, "upper");
    return plain_test(scope, step, "at-least") + " AND " + plain_test(scope, to_upper, "at-most");
  }
  if (comparison == "not-blank") return cell + " IS NOT NULL";
  if (column.value.type == ColumnType::Category) {
    Names items;
    for (const std::string& item : setting_of<Names>(step, "values")) items.push_back(scope.sql.text(item));
    if (comparison == "one-of") return is_among(cell, items);
    if (comparison == "equal") return fmt::format("{} = {}", scope.folded(column), scope.sql.text(case_folded(typed)));
    if (comparison != "contains") throw Untranslatable();
    return scope.sql.has_part(scope.folded(column), case_folded(typed), false, false);
  }
  static const std::map<std::string, std::string_view> signs{
      {"equal", "="}, {"less", "<"}, {"at-most", "<="}, {"more", ">"}, {"at-least", ">="}};
  if (!signs.contains(comparison)) throw Untranslatable();
  if (column.value.type == ColumnType::DateTime) return date_test(scope.sql, cell, signs.at(comparison), typed);
  return fmt::format("{} {} {}", cell, signs.at(comparison), scope.sql.number(parse_number(typed).value_or(blank)));
}

std::string filter_test(const Scope& scope, const Step& step) {
  if (step.kind == "where") return sql_condition(scope, setting_of(step, "expression"));
  understand_only(step, {"column", "comparison", "values", "value", "upper"});
  static const std::map<std::string, std::string> denials{
      {"none-of", "one-of"}, {"unequal", "equal"}, {"blank", "not-blank"}, {"outside", "between"}};
  const std::string comparison = setting_of(step, "comparison");
  if (!denials.contains(comparison)) return plain_test(scope, step, comparison);
  return fmt::format("NOT coalesce({}, FALSE)", plain_test(scope, step, denials.at(comparison)));
}

SqlValue banded(const Scope& scope, const Step& step, const std::string& name) {
  const std::string input = setting_of(step, "column");
  std::vector<double> starts = value_of<Grid>(step.learned, "edges")[input];
  starts.insert(starts.begin(), std::numeric_limits<double>::lowest());
  const Column labels = applied_to(Column::of_numbers(input, starts), step).column(name);
  const std::string& cell = scope.column(input).value.sql;
  std::string sql = "CASE";
  for (std::size_t band = starts.size(); band-- > 0;) {
    sql += fmt::format(" WHEN {} >= {} THEN {}", cell, scope.sql.number(starts[band]), scope.sql.cell(labels, band));
  }
  return {scope.sql.to_text(sql + " END"), ColumnType::Category};
}

SqlValue merged(const Scope& scope, const Step& step, const SqlValue& input) {
  if (input.type != ColumnType::Category) throw Untranslatable();
  Names items;
  for (const std::string& item : setting_of<Names>(step, "values")) items.push_back(scope.sql.text(item));
  const std::string into = setting_of(step, "into");
  return {fmt::format("CASE WHEN {} THEN {} ELSE {} END", is_among(input.sql, items),
                      into.empty() ? "NULL" : scope.sql.text(into), input.sql),
          input.type};
}

SqlValue by_formula(const Scope& scope, const Step& step, const std::string& name) {
  const auto input = [&](const std::string& key) { return scope.column(setting_of(step, key)).value; };
  if (step.kind == "rename") return input("column");
  if (step.kind == "derive") return sql_value(scope, setting_of(step, "expression"));
  if (step.kind == "bands") return banded(scope, step, name);
  if (step.kind == "ratio") {
    understand_only(step, {"numerator", "denominator", "name"});
    return {fmt::format("({} / NULLIF({}, 0))", input("numerator").sql, input("denominator").sql)};
  }
  if (step.kind == "merge") {
    understand_only(step, {"column", "values", "into"});
    return merged(scope, step, input("column"));
  }
  if (step.kind == "days") {
    understand_only(step, {"from", "until", "to", "date", "name"});
    const bool is_fixed = setting_of(step, "until") != "column";
    return {scope.sql.days_between(input("from").sql,
                                   is_fixed ? scope.sql.time(value_of<double>(step.learned, "end")) : input("to").sql)};
  }
  if (step.kind != "fill") throw Untranslatable();
  understand_only(step, {"column", "with", "value"});
  const Column filler = applied_to(scope.held.column(name).take(Rows{no_row}), step).column(name);
  if (!filler.offsets().empty()) throw Untranslatable();
  return {fmt::format("coalesce({}, {})", input("column").sql, scope.sql.cell(filler, 0)), filler.type()};
}

}  // namespace

bool works_row_by_row(const Step& step) {
  return is_one_of(step.kind, {"filter", "where", "ratio", "arithmetic", "date-parts", "days", "bands", "fill",
                               "derive", "retype", "rename", "remove", "merge", "join"});
}

void understand_only(const Step& step, const Names& keys) {
  for (const Field& field : step_kind(step.kind).fields) {
    const Value& value = current_value(field, step.settings);
    if (!contains(keys, field.key) && value != field.initial && !(is_empty(value) && is_empty(field.initial)))
      throw Untranslatable();
  }
}

std::string kept_rows(const Scope& scope, const Step& step, const StepOutcome& outcome) {
  try {
    return filter_test(scope, step);
  } catch (const Untranslatable&) {
    return kept_values(scope, step, outcome.row_keys);
  }
}

SqlValue column_after(const Scope& scope, const Step& step, const StepOutcome& outcome, const Column& column) {
  const auto made = outcome.made_from.find(column.name());
  if (made == outcome.made_from.end()) return scope.column(column.name()).value;
  if (outcome.reads_other_rows) throw Untranslatable();
  const auto of_right_type = [&](const SqlValue& value) {
    if (value.type != column.type()) throw Untranslatable();
    return value;
  };
  try {
    return of_right_type(by_formula(scope, step, column.name()));
  } catch (const Untranslatable&) {
    return of_right_type(looked_up(scope, step, made->second, column.name()));
  }
}

}  // namespace assay::pushdown
