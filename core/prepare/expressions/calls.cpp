#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/prepare/expressions/date_functions.h"
#include "core/prepare/expressions/functions.h"
#include "core/prepare/expressions/tokens.h"
#include "core/sqlite/database.h"

namespace assay::expressions {
namespace {

Term call_of(std::string_view name, const std::vector<Term>& arguments, Meaning meaning) {
  Names sql;
  for (const Term& argument : arguments) sql.push_back(argument.sql);
  return {fmt::format("{}({})", sqlite::quoted_name(name), fmt::join(sql, ", ")), meaning};
}

[[noreturn]] void refuse_clock() {
  refuse_expression("An expression cannot read the clock, for its result would change. Type a date: '2024-03-01'.");
}

void check_repeatable(const std::string& name, const std::vector<Term>& arguments) {
  if (is_one_of(name, {"now", "today"})) refuse_clock();
  if (is_one_of(name, {"date", "time", "datetime", "julianday", "unixepoch", "strftime"}) &&
      arguments.size() == (name == "strftime" ? 1 : 0)) {
    refuse_clock();
  }
  if (is_one_of(name, {"random", "randomblob", "rand", "randbetween"})) {
    refuse_expression("An expression cannot be random, for its result would change each time.");
  }
}

void check_not_a_total(const std::string& name, std::size_t count) {
  if ((count == 1 && is_one_of(name, {"sum", "average", "min", "max"})) || is_one_of(name, {"avg",
                                                                                            "count",
                                                                                            "total",
                                                                                            "group_concat",
                                                                                            "json_group_array",
                                                                                            "json_group_object",
                                                                                            "median",
                                                                                            "sumif",
                                                                                            "countif",
                                                                                            "averageif",
                                                                                            "row_number",
                                                                                            "rank",
                                                                                            "dense_rank",
                                                                                            "percent_rank",
                                                                                            "cume_dist",
                                                                                            "ntile",
                                                                                            "lag",
                                                                                            "lead",
                                                                                            "first_value",
                                                                                            "last_value",
                                                                                            "nth_value"})) {
    refuse_expression(
        "An expression sees one row at a time, so it cannot total or rank rows. Summarise the table "
        "instead.");
  }
}

void check_modifier(const Term& term) {
  if (!term.literal) return;
  if (ascii_lower(*term.literal) == "localtime") {
    refuse_expression("An expression cannot use this computer's clock or zone. Each time is on its own clock already.");
  }
  if (!is_date_modifier(*term.literal)) {
    refuse_expression(
        "{} is not a change to a date. Write it like '+7 days', '-1 month', '+2 hours', 'start of month' "
        "or 'weekday 1'.",
        in_quotes(*term.literal));
  }
}

std::string converted_argument(const Term& term, Parameter parameter) {
  switch (parameter) {
    case Parameter::Truth:
      return as_truth(term);
    case Parameter::Number:
      // Codes that are kept as text, such as 007, are numbers to SQLite's functions.
      return term.is_column && term.meaning == Meaning::Text ? "number_or_blank(" + term.sql + ")" : as_number(term);
    case Parameter::Text:
      return as_text(term);
    case Parameter::Date:
      if (term.meaning == Meaning::Number || term.meaning == Meaning::Truth) {
        refuse_expression("{} holds numbers, not dates. Change its type to date first.", in_quotes(term.typed));
      }
      [[fallthrough]];
    case Parameter::Time:
      if (ascii_lower(term.literal.value_or("")) == "now") refuse_clock();
      return as_time(term);
    case Parameter::Modifier:
      check_modifier(term);
      return term.sql;
    default:
      return term.sql;
  }
}

/// Converts the arguments, and says what the result means.
Meaning fit_arguments(const Function& function, std::vector<Term>& arguments) {
  const std::size_t most = function.parameters.size();
  if (arguments.size() < function.required || (function.extra == Extra::None && arguments.size() > most)) {
    refuse_expression("Write it as {}. {}", function.usage, function.help);
  }
  std::vector<Term*> results;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Parameter parameter = function.parameters[std::min(i, most - 1)];
    arguments[i].sql = converted_argument(arguments[i], parameter);
    if (parameter == Parameter::Result) results.push_back(&arguments[i]);
  }
  return results.empty() ? function.gives : unify(results);
}

Meaning meaning_of_format(const std::optional<std::string>& format) {
  if (!format) return Meaning::Text;
  if (format->find('%') == std::string::npos) {
    refuse_expression("{} holds no part of a date. Write it like '%Y-%m-%d' or '%b %Y'.", in_quotes(*format));
  }
  return is_one_of(*format, {"%Y-%m-%d", "%F", "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S"}) ? Meaning::Date : Meaning::Text;
}

/// The name under which SQLite knows the function.
std::string_view sql_name(std::string_view name, Meaning meaning) {
  static const std::map<std::string_view, std::string_view> builtins{
      {"if", "iif"}, {"mid", "substr"}, {"len", "length"}, {"substitute", "replace"}};
  if (const auto found = builtins.find(name); found != builtins.end()) return found->second;
  if (meaning == Meaning::Instant && is_one_of(name, {"min", "max"})) return name == "min" ? "earliest" : "latest";
  return name;
}

}  // namespace

Term called(std::string_view name, std::vector<Term> arguments) {
  const std::string lower = ascii_lower(name);
  check_repeatable(lower, arguments);
  check_not_a_total(lower, arguments.size());
  const Function* function = find_function(lower);
  if (!function) {
    for (Term& argument : arguments) argument.sql = as_text(argument);
    return call_of(lower, arguments, Meaning::Unknown);
  }
  const std::string_view listed = function->name();
  if (listed == "date" && arguments.size() == 3 && arguments[1].meaning == Meaning::Number) {
    for (Term& part : arguments) part.sql = converted_argument(part, Parameter::Number);
    return call_of("date_from_parts", arguments, Meaning::Date);
  }
  Meaning meaning = fit_arguments(*function, arguments);
  if (listed == "nullif") {
    const Operands pair = comparable(arguments[0], arguments[1], Test::Equality);
    return {fmt::format("iif(({}) = ({}), NULL, {})", pair.left, pair.right, arguments[0].sql), arguments[0].meaning};
  }
  if (is_one_of(listed, {"and", "or"})) {
    Names tests;
    for (const Term& test : arguments) tests.push_back("(" + test.sql + ")");
    return {fmt::format("(({}) <> 0)", joined(tests, fmt::format(" {} ", listed))), meaning};
  }
  if (listed == "if" && arguments.size() == 2) arguments.push_back({"NULL"});
  if (listed == "strftime") meaning = meaning_of_format(arguments[0].literal);
  if (listed == "datetime" && arguments[0].meaning == Meaning::Date) meaning = Meaning::Date;
  return call_of(sql_name(listed, meaning), arguments, meaning);
}

}  // namespace assay::expressions
