#include "core/prepare/expressions/term.h"

#include <algorithm>

#include "core/analysis/yes_no.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/convert.h"
#include "core/prepare/expressions/tokens.h"
#include "core/prepare/moment.h"
#include "core/server/sql.h"

namespace assay::expressions {
namespace {

std::string applied(std::string_view function, std::string_view sql) { return fmt::format("{}({})", function, sql); }

bool is_numeric(const Term& term) { return term.meaning == Meaning::Number || term.meaning == Meaning::Truth; }
bool is_text_literal(const Term& term) { return term.literal && term.meaning == Meaning::Text; }

/// How a message names the term.
std::string shown(const Term& term) { return in_quotes(term.literal.value_or(std::string(term.typed))); }

[[noreturn]] void refuse_as_date(const Term& term) {
  refuse_expression("{} is not a clear date. Write it like '2024-03-01' or '2024-03-01 09:30'.", shown(term));
}

/// A year on its own is the start of that year.
Moment literal_moment(const Term& term) {
  const std::string text = term.literal.value_or("");
  const bool is_year = text.size() == 4 && std::ranges::all_of(text, is_digit);
  const auto moment = typed_moment(is_year ? text + "-01" : text);
  if (!moment) refuse_as_date(term);
  return *moment;
}

/// The term as a date, where it meets one.
Term dated(const Term& term) {
  if (term.literal) {
    const Moment moment = literal_moment(term);
    return {.sql = sql_text(moment_text(moment)), .meaning = moment.offset ? Meaning::Instant : Meaning::Date};
  }
  if (is_numeric(term) || term.meaning == Meaning::TimeOfDay) {
    refuse_expression("{} is not a date, so it cannot be compared with one. Use a part of the date, such as year(…).",
                      shown(term));
  }
  return term;
}

/// Two instants go by which came first. Anything else goes by what each one's clock showed.
Operands milliseconds_of(const Term& left, const Term& right) {
  const Term first = dated(left);
  const Term second = dated(right);
  const bool by_instant = first.meaning == Meaning::Instant && second.meaning == Meaning::Instant;
  const std::string_view measure = by_instant ? "instant_of" : "clock_of";
  return {applied(measure, first.sql), applied(measure, second.sql)};
}

std::string as_time_of_day(const Term& term) {
  if (!term.literal) {
    if (term.is_time() || is_numeric(term)) refuse_expression("{} is not a time of day.", shown(term));
    return term.sql;
  }
  const bool is_hour = std::ranges::all_of(*term.literal, is_digit);
  const auto seconds = parse_time(fmt::format("1970-01-01 {}{}", *term.literal, is_hour ? ":00" : ""));
  if (!seconds) refuse_expression("{} is not a time of day. Write it like '09:30'.", shown(term));
  const auto whole = static_cast<int>(*seconds);
  return fmt::format("'{:02}:{:02}:{:02}'", whole / 3600, whole / 60 % 60, whole % 60);
}

/// Text that is compared with a number.
std::string against_number(const Term& text, Test test) {
  if (!is_text_literal(text)) return applied(test == Test::Order ? "number_or_blank" : "number_or_text", text.sql);
  if (const auto number = parse_number(text.literal.value_or(""))) return fmt::format("({})", *number);
  if (test == Test::Order) refuse_expression("{} is not a number, so no number is more or less than it.", shown(text));
  return text.sql;
}

bool is_truth_word(const Term& term) {
  return is_text_literal(term) && is_one_of(ascii_lower(term.literal.value_or("")), {"true", "false"});
}

/// Whether the two are compared as true or false.
bool meets_as_truth(const Term& term, const Term& other) {
  if (term.meaning == Meaning::YesNo) {
    return is_numeric(other) || other.meaning == Meaning::YesNo || is_truth_word(other);
  }
  return term.meaning == Meaning::Truth && !is_numeric(other);
}

/// One side of a comparison in which neither is a date.
std::string compared_side(const Term& term, const Term& other, Test test) {
  if (term.meaning == Meaning::TimeOfDay || other.meaning == Meaning::TimeOfDay) return as_time_of_day(term);
  if (meets_as_truth(term, other) || meets_as_truth(other, term)) return as_truth(term);
  // A code such as 02134 is matched as it was typed.
  const auto is_code_test = [&](const Term& code, const Term& number) {
    return test == Test::Equality && code.is_column && code.meaning == Meaning::Text && number.literal &&
           number.meaning == Meaning::Number;
  };
  if (is_code_test(term, other)) return term.sql;
  if (is_code_test(other, term)) return sql_text(term.literal.value_or(""));
  return is_numeric(other) && !is_numeric(term) ? against_number(term, test) : term.sql;
}

}  // namespace

std::string sql_text(std::string_view text) { return server::enclosed(text, '\''); }

std::string as_truth(const Term& term) {
  if (term.is_time() || term.meaning == Meaning::TimeOfDay) {
    refuse_expression("{} holds times, which are neither true nor false. Compare it with one.", shown(term));
  }
  return is_numeric(term) ? term.sql : applied("truth_of", term.sql);
}

std::string as_number(const Term& term) {
  if (term.meaning == Meaning::YesNo) return as_truth(term);
  if (term.is_time()) {
    refuse_expression("{} holds dates. Add days to it, subtract another date, or use a part such as year({}).",
                      shown(term), term.typed);
  }
  if (term.meaning == Meaning::TimeOfDay) {
    refuse_expression("{} is a time of day. Calculate with hour(…) and minute(…), or with whole dates.", shown(term));
  }
  if (term.meaning != Meaning::Text) return term.sql;
  if (const auto number = parse_number(term.literal.value_or(""))) return fmt::format("({})", *number);
  if (term.literal || term.is_column) {
    refuse_expression(
        "{} holds text, so it cannot be used in a sum. Read a number from it with value(…), or join "
        "texts with ||.",
        shown(term));
  }
  return term.sql;  // such as strftime('%Y', x), which SQLite reads as a number
}

std::string as_text(const Term& term) {
  return term.meaning == Meaning::Instant ? applied("without_offset", term.sql) : term.sql;
}

std::string as_time(const Term& term) {
  if (!is_text_literal(term)) return term.sql;
  const std::string text = term.literal.value_or("");
  if (const auto moment = typed_moment(text)) return sql_text(moment_text(*moment));
  // SQLite also takes a time of day, and a number of days or seconds.
  if (!parse_number(text) && !parse_time("1970-01-01 " + text)) refuse_as_date(term);
  return term.sql;
}

Operands comparable(const Term& left, const Term& right, Test test) {
  // Such as '', which no date or number equals.
  const auto is_placeholder = [&](const Term& term) {
    const std::string text = term.literal.value_or("0");
    return text.empty() || (test == Test::Equality && !has_digit(text) && (left.is_time() || right.is_time()));
  };
  if (is_placeholder(left) || is_placeholder(right)) {
    return {fmt::format("CAST({} AS TEXT)", left.sql), fmt::format("CAST({} AS TEXT)", right.sql)};
  }
  if (left.is_time() || right.is_time()) return milliseconds_of(left, right);
  return {compared_side(left, right, test), compared_side(right, left, test)};
}

Term calculated(const Term& left, std::string_view sign, const Term& right) {
  const auto is_date = [](const Term& term) {
    return term.is_time() || (is_text_literal(term) && typed_moment(term.literal.value_or("")));
  };
  const auto moved = [&](const Term& date, const Term& days) {
    const Term start = dated(date);
    return Term{fmt::format("add_days({}, {}({}))", start.sql, sign, as_number(days)), start.meaning};
  };
  if (sign == "-" && is_date(left) && is_date(right)) {
    const Operands times = milliseconds_of(left, right);
    return {fmt::format("days_from({}, {})", times.right, times.left), Meaning::Number};
  }
  if (is_one_of(sign, {"+", "-"}) && is_date(left)) return moved(left, right);
  if (sign == "+" && is_date(right)) return moved(right, left);
  // Multiplication binds as division does, so this makes the whole left operand real.
  return {fmt::format("{} {} {}", as_number(left), sign == "/" ? "* 1.0 /" : sign, as_number(right)), Meaning::Number};
}

Meaning unify(std::span<Term* const> results) {
  const auto has = [&](Meaning meaning) { return contains(results, meaning, &Term::meaning); };
  const bool has_time = has(Meaning::Date) || has(Meaning::Instant);
  const bool has_number = has(Meaning::Number) || has(Meaning::Truth);
  std::optional<Meaning> shared;
  for (Term* term : results) {
    if (term->sql == "NULL") continue;
    if (has_time && is_text_literal(*term) && typed_moment(term->literal.value_or(""))) *term = dated(*term);
    if (has_number && term->meaning == Meaning::YesNo) *term = {as_truth(*term), Meaning::Truth};
    Meaning meaning = term->meaning;
    if (meaning == Meaning::Date && has(Meaning::Instant)) meaning = Meaning::Instant;
    if (meaning == Meaning::Truth && has(Meaning::Number)) meaning = Meaning::Number;
    if (has(Meaning::YesNo) && is_text_literal(*term) && yes_or_no(term->literal.value_or(""))) {
      meaning = Meaning::YesNo;
    }
    shared = !shared || shared == meaning ? meaning : Meaning::Unknown;
  }
  return shared.value_or(Meaning::Unknown);
}

}  // namespace assay::expressions
