#include "core/prepare/pushdown/sql_expression.h"

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/prepare/expressions/functions.h"
#include "core/prepare/expressions/tokens.h"
#include "core/prepare/pushdown/sql_term.h"

namespace assay::pushdown {
namespace {

using expressions::Token;
using expressions::TokenKind;

/// By recursive descent, from the loosest operator to the tightest. It knows only a part of the grammar.
class SqlParser {
 public:
  SqlParser(const Scope& scope, std::string_view text)
      : scope_(scope), writer_(scope), tokens_(expressions::tokens_of(text)) {}

  SqlTerm whole() {
    take("=");
    SqlTerm term = disjunction();
    if (next().kind != TokenKind::End) throw Untranslatable();
    return term;
  }

 private:
  const Token& next() const { return tokens_[at_]; }

  bool take(std::string_view word) {
    if (!next().is(word)) return false;
    ++at_;
    return true;
  }

  /// Empty if none of them comes next.
  std::string_view take_any(std::initializer_list<std::string_view> words) {
    const auto* found = std::ranges::find_if(words, [this](std::string_view word) { return take(word); });
    return found == words.end() ? std::string_view() : *found;
  }

  void expect(std::string_view word) {
    if (!take(word)) throw Untranslatable();
  }

  /// A function repeats its arguments, so nested ones grow fast.
  static SqlTerm short_enough(SqlTerm term) {
    constexpr std::size_t longest = 100'000;
    if (term.sql.size() > longest) throw Untranslatable();
    return term;
  }

  SqlTerm disjunction() {
    SqlTerm term = conjunction();
    while (take("or")) term = writer_.called("or", {term, conjunction()});
    return short_enough(term);
  }

  SqlTerm conjunction() {
    SqlTerm term = negation();
    while (take("and")) term = writer_.called("and", {term, negation()});
    return term;
  }

  SqlTerm negated(const SqlTerm& term) const { return {fmt::format("(NOT {})", writer_.truth(term)), Sort::Truth}; }
  SqlTerm negation() { return take("not") ? negated(negation()) : test(); }

  SqlTerm test() {
    const SqlTerm left = sum();
    const SqlTerm is_null{fmt::format("({} IS NULL)", left.sql), Sort::Truth};
    if (take("is")) {
      const bool is_negated = take("not");
      expect("null");
      return is_negated ? negated(is_null) : is_null;
    }
    if (std::string_view sign = take_any({"=", "==", "<>", "!=", "<", "<=", ">", ">="}); !sign.empty()) {
      sign = sign == "==" ? "=" : sign == "!=" ? "<>" : sign;
      if (is_one_of(sign, {"=", "<>"}) && take("null")) return sign == "=" ? is_null : negated(is_null);
      return writer_.compared(left, sign, sum());
    }
    const bool is_negated = take("not");
    const std::optional<SqlTerm> term = deniable_test(left);
    if (!term && is_negated) throw Untranslatable();
    return !term ? left : is_negated ? negated(*term) : *term;
  }

  std::optional<SqlTerm> deniable_test(const SqlTerm& left) {
    if (take("like")) return writer_.like(left, sum());
    std::vector<SqlTerm> tests;
    if (take("in")) {
      for (const SqlTerm& item : list()) tests.push_back(writer_.compared(left, "=", item));
      return writer_.called("or", tests);
    }
    if (!take("between")) return std::nullopt;
    tests.push_back(writer_.compared(left, ">=", sum()));
    expect("and");
    tests.push_back(writer_.compared(left, "<=", sum()));
    return writer_.called("and", tests);
  }

  SqlTerm chain(std::initializer_list<std::string_view> signs, SqlTerm (SqlParser::*tighter)()) {
    SqlTerm term = (this->*tighter)();
    for (std::string_view sign; !(sign = take_any(signs)).empty();)
      term = writer_.calculated(term, sign, (this->*tighter)());
    return term;
  }

  SqlTerm sum() { return chain({"+", "-"}, &SqlParser::product); }
  SqlTerm product() { return chain({"*", "/", "%"}, &SqlParser::joining); }
  SqlTerm joining() { return chain({"||"}, &SqlParser::operand); }

  std::vector<SqlTerm> list() {
    expect("(");
    std::vector<SqlTerm> terms{disjunction()};
    while (take(",")) terms.push_back(disjunction());
    expect(")");
    return terms;
  }

  SqlTerm operand() {
    if (take("-")) {
      const SqlTerm term = operand();
      SqlTerm negative{fmt::format("(- {})", writer_.number(term)), Sort::Number};
      if (term.literal) negative.literal = "-" + *term.literal;
      return negative;
    }
    if (take("(")) {
      SqlTerm term = disjunction();
      expect(")");
      return term;
    }
    if (take("null")) return {"NULL"};
    if (take("case")) return choice();
    const Token& token = next();
    if (token.kind == TokenKind::End) throw Untranslatable();
    ++at_;
    if (token.kind == TokenKind::Text) return {scope_.sql.text(token.unquoted()), Sort::Text, token.unquoted()};
    if (token.kind == TokenKind::Number && ascii_lower(token.typed).find('x') == std::string::npos) {
      return {scope_.sql.number(server::number_in(token.typed)), Sort::Number, std::string(token.typed)};
    }
    if (token.kind != TokenKind::Word && token.kind != TokenKind::QuotedName) throw Untranslatable();
    return named(token);
  }

  SqlTerm named(const Token& token) {
    const std::string name = token.unquoted();
    if (next().is("(")) {
      const expressions::Function* function = expressions::find_function(name);
      if (!function) throw Untranslatable();
      return writer_.called(function->name(), list());
    }
    if (scope_.held.find(name)) return writer_.column(scope_.column(name));
    for (const Column& column : scope_.held.columns()) {
      if (case_folded(column.name()) == case_folded(name)) return writer_.column(scope_.column(column.name()));
    }
    if (!token.is("true") && !token.is("false")) throw Untranslatable();
    return {ascii_lower(name), Sort::Truth};
  }

  /// What follows CASE.
  SqlTerm choice() {
    const std::optional<SqlTerm> subject = next().is("when") ? std::nullopt : std::optional(disjunction());
    Names tests;
    std::vector<SqlTerm> results;
    while (take("when")) {
      const SqlTerm term = disjunction();
      tests.push_back(subject ? writer_.compared(*subject, "=", term).sql : writer_.truth(term));
      expect("then");
      results.push_back(disjunction());
    }
    results.push_back(take("else") ? disjunction() : SqlTerm());
    expect("end");
    return writer_.chosen(tests, std::move(results));
  }

  const Scope& scope_;
  TermWriter writer_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
};

}  // namespace

server::SqlValue sql_value(const Scope& scope, std::string_view expression) {
  return TermWriter(scope).value(SqlParser(scope, expression).whole());
}

std::string sql_condition(const Scope& scope, std::string_view expression) {
  return TermWriter(scope).truth(SqlParser(scope, expression).whole());
}

}  // namespace assay::pushdown
