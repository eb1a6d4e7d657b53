#include "core/prepare/pushdown/sql_term.h"

#include <cmath>
#include <limits>
#include <map>

#include "core/analysis/yes_no.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/cells/calendar.h"
#include "core/import/convert.h"
#include "core/prepare/moment.h"

namespace assay::pushdown {
namespace {

bool is_quantity(const SqlTerm& term) { return term.sort == Sort::Number || term.sort == Sort::Truth; }

bool spells_truth(const SqlTerm& term) {
  return term.sort == Sort::Text && is_one_of(ascii_lower(term.literal.value_or("")), {"true", "false"});
}

bool are_answers(const Names& levels) {
  return std::ranges::all_of(levels, [](const std::string& level) { return yes_or_no(level).has_value(); });
}

const NamedValue& column_behind(const SqlTerm& term) {
  if (!term.column) throw Untranslatable();
  return *term.column;
}

std::string folded_literal(const SqlTerm& term) {
  if (term.sort != Sort::Text || !term.literal || term.literal->empty() || !is_ascii(*term.literal))
    throw Untranslatable();
  return ascii_lower(*term.literal);
}

}  // namespace

SqlTerm TermWriter::column(const NamedValue& named) const {
  const server::SqlValue& cell = named.value;
  if (cell.type != ColumnType::Category) return {cell.sql, cell.type == ColumnType::Number ? Sort::Number : Sort::Time};
  SqlTerm term{.sql = cell.sql, .sort = Sort::Text, .column = &named};
  if (!are_answers(scope_.held.column(named.name).levels())) return term;
  const std::optional<Column> all = scope_.distinct(named);
  if (!all || !are_answers(all->levels())) return term;
  Names yeses;
  for (const std::string& level : all->levels()) {
    if (yes_or_no(level) == true) yeses.push_back(sql_.text(level));
  }
  term.truth = fmt::format("CASE WHEN {} IS NOT NULL THEN {} END", cell.sql, is_among(cell.sql, yeses));
  return term;
}

std::string TermWriter::number(const SqlTerm& term) const {
  if (term.sort == Sort::Number) return term.sql;
  if (term.sort == Sort::Null) return sql_.null(ColumnType::Number);
  if (const auto parsed = parse_number(term.literal.value_or(""))) return sql_.number(*parsed);
  return fmt::format("CASE {} WHEN TRUE THEN {} WHEN FALSE THEN {} END", truth(term), sql_.number(1), sql_.number(0));
}

std::string TermWriter::truth(const SqlTerm& term) const {
  if (term.sort == Sort::Truth) return term.sql;
  if (term.sort == Sort::Number || term.sort == Sort::Null) return fmt::format("({} <> 0)", number(term));
  if (spells_truth(term)) return ascii_lower(term.literal.value_or(""));
  if (term.truth.empty()) throw Untranslatable();
  return term.truth;
}

std::string TermWriter::time(const SqlTerm& term) const {
  if (term.sort == Sort::Time) return term.sql;
  const auto moment = term.sort == Sort::Text ? iso_moment(term.literal.value_or("")) : std::nullopt;
  if (!moment || moment->offset) throw Untranslatable();
  return sql_.time(moment->clock);
}

server::SqlValue TermWriter::value(const SqlTerm& term) const {
  if (term.sort == Sort::Text) return {sql_.to_text(fmt::format("NULLIF({}, '')", term.sql)), ColumnType::Category};
  if (term.sort == Sort::Time) return {term.sql, ColumnType::DateTime};
  return {number(term)};
}

SqlTerm TermWriter::compared(const SqlTerm& left, std::string_view sign, const SqlTerm& right) const {
  const auto test = [&](const std::string& one, const std::string& other) {
    return SqlTerm{fmt::format("({} {} {})", one, sign, other), Sort::Truth};
  };
  if (left.sort == Sort::Null || right.sort == Sort::Null) throw Untranslatable();
  if (left.sort == Sort::Time || right.sort == Sort::Time) return test(time(left), time(right));
  const auto meets_as_truth = [](const SqlTerm& term, const SqlTerm& other) {
    return !term.truth.empty() && (!other.truth.empty() || spells_truth(other));
  };
  if (is_quantity(left) || is_quantity(right) || meets_as_truth(left, right) || meets_as_truth(right, left)) {
    return test(number(left), number(right));
  }
  if (sign == "=" || sign == "<>") return test(left.sql, right.sql);
  return test(sql_.sortable({left.sql, ColumnType::Category}), right.sql);
}

SqlTerm TermWriter::calculated(const SqlTerm& left, std::string_view sign, const SqlTerm& right) const {
  if (sign == "||") {
    if (left.sort != Sort::Text || right.sort != Sort::Text) throw Untranslatable();
    return {fmt::format("({} || {})", sql_.to_text(left.sql), right.sql), Sort::Text};
  }
  if (left.sort == Sort::Time || right.sort == Sort::Time) {
    if (sign != "-") throw Untranslatable();
    return {sql_.days_between(time(right), time(left)), Sort::Number};
  }
  if (left.sort == Sort::Text && left.literal) throw Untranslatable();  // which may be a date
  if (right.sort == Sort::Text && right.literal) throw Untranslatable();
  if (sign == "%") {
    const std::string remainder =
        fmt::format("{} % NULLIF({}, 0)", sql_.to_integer(number(left)), sql_.to_integer(number(right)));
    return {sql_.to_number(remainder), Sort::Number};
  }
  const std::string second = sign == "/" ? fmt::format("NULLIF({}, 0)", number(right)) : number(right);
  return {fmt::format("({} {} {})", number(left), sign, second), Sort::Number};
}

SqlTerm TermWriter::like(const SqlTerm& text, const SqlTerm& pattern) const {
  const std::string sought = folded_literal(pattern);
  if (contains(sought, '\\')) throw Untranslatable();
  return {fmt::format("({} LIKE {})", scope_.folded(column_behind(text)), sql_.text(sought)), Sort::Truth};
}

Sort TermWriter::unify(std::vector<SqlTerm>& terms) const {
  const auto has = [&](Sort sort) { return contains(terms, sort, &SqlTerm::sort); };
  const Sort shared = has(Sort::Time) ? Sort::Time : has(Sort::Text) ? Sort::Text : Sort::Number;
  for (SqlTerm& term : terms) {
    if (shared == Sort::Number) {
      term.sql = number(term);
    } else if (term.sort == Sort::Null) {
      term.sql = sql_.null(shared == Sort::Time ? ColumnType::DateTime : ColumnType::Category);
    } else if (shared == Sort::Time) {
      term.sql = time(term);
    } else if (term.sort != Sort::Text || !term.truth.empty()) {
      throw Untranslatable();
    }
  }
  return shared;
}

SqlTerm TermWriter::chosen(const Names& tests, std::vector<SqlTerm> results) const {
  SqlTerm term{"CASE", unify(results)};
  for (std::size_t i = 0; i < tests.size(); ++i) term.sql += fmt::format(" WHEN {} THEN {}", tests[i], results[i].sql);
  term.sql += fmt::format(" ELSE {} END", results.back().sql);
  return term;
}

/// As here, a number that is stored a shade under a half still goes up.
std::string TermWriter::rounded(const std::vector<SqlTerm>& arguments) const {
  const auto digits = arguments.size() == 1 ? 0 : parse_number(arguments[1].literal.value_or(""));
  if (!digits || *digits != std::trunc(*digits) || std::abs(*digits) > 15) throw Untranslatable();
  const std::string x = number(arguments[0]);
  const std::string power = sql_.number(std::pow(10.0, std::abs(*digits)));
  const std::string scaled = fmt::format("(abs({}) {} {})", x, *digits < 0 ? '/' : '*', power);
  return fmt::format(
      "CASE WHEN {1} >= {2} THEN {0} ELSE sign({0}) * (floor({1}) + CASE WHEN floor({1}) + {3} - {1} <= {4} * {1} "
      "THEN 1 ELSE 0 END) {5} {6} END",
      x, scaled, sql_.number(1e15), sql_.number(0.5), sql_.number(std::numeric_limits<double>::epsilon()),
      *digits < 0 ? '*' : '/', power);
}

std::optional<SqlTerm> TermWriter::number_function(std::string_view name, const std::vector<SqlTerm>& arguments) const {
  static const std::map<std::string_view, std::string_view> forms{{"abs", "abs({0})"},
                                                                  {"floor", "floor({0})"},
                                                                  {"ceiling", "ceil({0})"},
                                                                  {"sqrt", "CASE WHEN {0} >= 0 THEN sqrt({0}) END"},
                                                                  {"ln", "CASE WHEN {0} > 0 THEN ln({0}) END"}};
  if (forms.contains(name))
    return SqlTerm{fmt::format(fmt::runtime(forms.at(name)), number(arguments[0])), Sort::Number};
  if (name == "round") return SqlTerm{rounded(arguments), Sort::Number};
  if (name == "power" && arguments[1].literal == "2") return calculated(arguments[0], "*", arguments[0]);
  if (!is_one_of(name, {"min", "max"}) || arguments.size() != 2 || !is_quantity(arguments[0]) ||
      !is_quantity(arguments[1])) {
    return std::nullopt;
  }
  return SqlTerm{fmt::format("CASE {0} {2} {1} WHEN TRUE THEN {0} WHEN FALSE THEN {1} END", number(arguments[0]),
                             number(arguments[1]), name == "min" ? '<' : '>'),
                 Sort::Number};
}

std::optional<SqlTerm> TermWriter::date_function(std::string_view name, const std::vector<SqlTerm>& arguments) const {
  const auto day_number = [&](const SqlTerm& date) {
    return fmt::format("floor({} / {})", sql_.seconds(time(date)), sql_.number(reading::seconds_in_day));
  };
  if (name == "days")
    return SqlTerm{fmt::format("({} - {})", day_number(arguments[0]), day_number(arguments[1])), Sort::Number};
  if (arguments.size() != 1) return std::nullopt;
  const SqlTerm& date = arguments[0];
  if (is_one_of(name, {"year", "month", "day", "hour", "minute"}))
    return SqlTerm{sql_.part_of_time(name, time(date)), Sort::Number};
  if (name == "quarter")
    return SqlTerm{fmt::format("ceil({} / 3)", sql_.part_of_time("month", time(date))), Sort::Number};
  if (name == "date") return SqlTerm{sql_.start_of("day", time(date)), Sort::Time};
  if (name != "weekday") return std::nullopt;
  // 1970 began on a Thursday.
  return SqlTerm{fmt::format("({0} + 5 - 7 * floor(({0} + 4) / 7))", day_number(date)), Sort::Number};
}

std::optional<SqlTerm> TermWriter::text_function(std::string_view name, const std::vector<SqlTerm>& arguments) const {
  const SqlTerm& text = arguments[0];
  if (text.sort != Sort::Text) return std::nullopt;
  if (name == "len") return SqlTerm{sql_.to_number(fmt::format("length({})", text.sql)), Sort::Number};
  if (name == "lower") return SqlTerm{scope_.folded(column_behind(text)), Sort::Text};
  if (!is_one_of(name, {"contains", "startswith", "endswith"})) return std::nullopt;
  return SqlTerm{sql_.has_part(scope_.folded(column_behind(text)), folded_literal(arguments[1]), name == "startswith",
                               name == "endswith"),
                 Sort::Truth};
}

SqlTerm TermWriter::called(std::string_view name, std::vector<SqlTerm> arguments) const {
  if (arguments.empty()) throw Untranslatable();
  if (name == "isblank") return {fmt::format("({} IS NULL)", value(arguments[0]).sql), Sort::Truth};
  if (name == "nullif") return chosen({compared(arguments[0], "=", arguments[1]).sql}, {{}, arguments[0]});
  if (name == "if") {
    arguments.resize(3);
    return chosen({truth(arguments[0])}, {arguments[1], arguments[2]});
  }
  Names parts;
  if (is_one_of(name, {"and", "or"})) {
    for (const SqlTerm& argument : arguments) parts.push_back(truth(argument));
    return {"(" + joined(parts, fmt::format(" {} ", name)) + ")", Sort::Truth};
  }
  if (name == "coalesce") {
    const Sort sort = unify(arguments);
    for (const SqlTerm& argument : arguments) parts.push_back(argument.sql);
    return {fmt::format("coalesce({})", joined(parts, ", ")), sort};
  }
  for (const auto family : {&TermWriter::number_function, &TermWriter::date_function, &TermWriter::text_function}) {
    if (std::optional<SqlTerm> term = (this->*family)(name, arguments)) return *std::move(term);
  }
  throw Untranslatable();
}

}  // namespace assay::pushdown
