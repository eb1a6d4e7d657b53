#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

/// SQLite has no dates and no truth values, and takes any text for zero. So each part of an expression carries what it
/// means to the user, and is converted, or refused, where it is used.
namespace assay::expressions {

enum class Meaning {
  Unknown,
  Number,
  Truth,
  Text,
  YesNo,      ///< a column of words such as TRUE and FALSE
  Date,       ///< with no zone of its own, and so the same on every clock
  Instant,    ///< a time on a known clock
  TimeOfDay,  ///< 09:30:00
};

/// A part of an expression. Its SQL groups as what was typed does, so it needs no brackets of its own.
struct Term {
  std::string sql;
  Meaning meaning = Meaning::Unknown;
  std::string_view typed;
  std::optional<std::string> literal;  ///< the number or text, if the term is just that
  bool is_column = false;

  bool is_time() const { return meaning == Meaning::Date || meaning == Meaning::Instant; }
};

std::string sql_text(std::string_view text);

/// Each gives SQL for the term where that is wanted.
std::string as_truth(const Term& term);
std::string as_number(const Term& term);
std::string as_text(const Term& term);
std::string as_time(const Term& term);

enum class Test { Equality, Order };

struct Operands {
  std::string left;
  std::string right;
};

/// SQL for the two that SQLite will compare as the user means them.
Operands comparable(const Term& left, const Term& right, Test test);

/// `sign` is + - * / % or a bitwise operator. Dates are subtracted and moved in days.
Term calculated(const Term& left, std::string_view sign, const Term& right);

/// Makes terms of which any may be the result alike, and says what the result means.
Meaning unify(std::span<Term* const> results);

}  // namespace assay::expressions
