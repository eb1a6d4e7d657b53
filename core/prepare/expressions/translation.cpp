#include "core/prepare/expressions/translation.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/analysis/yes_no.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/prepare/expressions/functions.h"
#include "core/prepare/expressions/tokens.h"
#include "core/prepare/moment.h"

namespace assay::expressions {
namespace {

constexpr int deepest_nesting = 200;
constexpr std::size_t longest_sql = 1 << 22;

/// SQLite's operators, from the loosest to the tightest.
enum class Binding { None, Or, And, Not, Equality, Order, Bits, Sum, Product, Joining, Collate, Sign };

Binding binding_of(const Token& token) {
  const std::string word = ascii_lower(token.typed);
  if (word == "or") return Binding::Or;
  if (word == "and") return Binding::And;
  if (is_one_of(word, {"=", "==", "<>", "!=", "is", "not", "in", "between", "like", "glob", "isnull", "notnull"})) {
    return Binding::Equality;
  }
  if (is_one_of(word, {"<", "<=", ">", ">="})) return Binding::Order;
  if (is_one_of(word, {"&", "|", "<<", ">>"})) return Binding::Bits;
  if (is_one_of(word, {"+", "-"})) return Binding::Sum;
  if (is_one_of(word, {"*", "/", "%"})) return Binding::Product;
  if (is_one_of(word, {"||", "->", "->>"})) return Binding::Joining;
  return word == "collate" ? Binding::Collate : Binding::None;
}

Meaning meaning_of_column(const Column& column) {
  if (column.type() == ColumnType::Number) return Meaning::Number;
  if (column.type() == ColumnType::DateTime) return holds_plain_dates(column) ? Meaning::Date : Meaning::Instant;
  const auto is_answer = [](const std::string& level) { return yes_or_no(level).has_value(); };
  return std::ranges::all_of(column.levels(), is_answer) ? Meaning::YesNo : Meaning::Text;
}

std::string compared(const Term& left, std::string_view sign, const Term& right, Test test) {
  const Operands pair = comparable(left, right, test);
  return fmt::format("{} {} {}", pair.left, sign, pair.right);
}

/// The items may each want `left` in another form.
std::string membership(const Term& left, const std::vector<Term>& items) {
  std::map<std::string, Names> by_form;
  for (const Term& item : items) {
    Operands pair = comparable(left, item, Test::Equality);
    by_form[pair.left].push_back(std::move(pair.right));
  }
  Names tests;
  for (const auto& [form, list] : by_form) tests.push_back(fmt::format("{} IN ({})", form, fmt::join(list, ", ")));
  return tests.empty() ? left.sql + " IN ()" : joined(tests, " OR ");
}

/// By precedence climbing.
class Parser {
 public:
  Parser(const Table& table, std::string_view text) : table_(table), tokens_(tokens_of(text)) {}

  Translation whole(Wanted wanted) {
    check_tokens();
    take("=");  // as a spreadsheet's formula starts
    const Term term = expression();
    if (next().kind != TokenKind::End) refuse_syntax();
    return {wanted == Wanted::Condition ? as_truth(term) : term.sql, inputs_};
  }

 private:
  const Token& next(std::size_t ahead = 0) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }

  const Token& take() {
    if (next().kind == TokenKind::End) refuse_syntax();
    return tokens_[at_++];
  }

  bool take(std::string_view word) {
    if (!next().is(word)) return false;
    ++at_;
    return true;
  }

  void expect(std::string_view word) {
    if (!take(word)) refuse_syntax();
  }

  [[noreturn]] void refuse_syntax() const {
    const Token& token = next();
    if (token.kind == TokenKind::End) refuse_expression("The expression is not finished: more must follow.");
    if (token.is("^")) refuse_expression("Write a power as power(x, 2).");
    if (token.is(";")) refuse_expression("Put commas between a function's values, and a point before decimals.");
    refuse_expression("{} is not understood here. If it is in a column's name, put the name in double quotes.",
                      in_quotes(token.typed));
  }

  void check_tokens() const {
    if (tokens_.size() == 1) refuse_expression("The expression is empty.");
    int open = 0;
    for (const Token& token : tokens_) {
      if (is_unclosed(token)) {
        refuse_expression("The {} before {} is never closed.", token.typed[0], in_quotes(token.unquoted()));
      }
      if (token.is("(")) ++open;
      if (token.is(")") && --open < 0) break;
    }
    if (open != 0) refuse_expression("The expression's brackets do not pair up.");
  }

  /// With every operator that binds more tightly than `floor`.
  Term expression(Binding floor = Binding::None) {
    if (++depth_ > deepest_nesting) refuse_expression("The expression is nested too deeply. Work it out in steps.");
    const char* start = next().typed.data();
    Term term = operand();
    for (Binding last = Binding::None;;) {
      if (term.sql.size() > longest_sql) refuse_expression("The expression is too long. Work it out in steps.");
      const std::string_view end = tokens_[at_ - 1].typed;
      term.typed = {start, end.data() + end.size()};
      const Binding binding = binding_of(next());
      if (binding <= floor) break;
      if (binding == Binding::Order && last == binding) refuse_expression("Write a range as x BETWEEN 1 AND 5.");
      term = binding == Binding::Equality ? tested(term) : combined(term, binding);
      last = binding;
    }
    --depth_;
    return term;
  }

  Term combined(const Term& left, Binding binding) {
    const std::string_view sign = take().typed;
    if (binding == Binding::Collate) return {fmt::format("{} COLLATE {}", left.sql, take().typed), left.meaning};
    const Term right = expression(binding);
    if (binding == Binding::Order) return {compared(left, sign, right, Test::Order), Meaning::Truth};
    if (binding == Binding::Or || binding == Binding::And) {
      return {fmt::format("{} {} {}", as_truth(left), sign, as_truth(right)), Meaning::Truth};
    }
    if (binding != Binding::Joining) return calculated(left, sign, right);
    return {fmt::format("{} {} {}", as_text(left), sign, as_text(right)),
            sign == "||" ? Meaning::Text : Meaning::Unknown};
  }

  Term tested(const Term& left) {
    if (take("isnull")) return {left.sql + " IS NULL", Meaning::Truth};
    if (take("notnull")) return {left.sql + " IS NOT NULL", Meaning::Truth};
    if (take("is")) return {identity(left), Meaning::Truth};
    if (next().kind == TokenKind::Symbol) {
      const std::string_view sign = take().typed;
      const Term right = expression(Binding::Equality);
      // In SQL nothing equals NULL, which nobody who types this means.
      if (right.sql == "NULL") return {left.sql + (sign.starts_with('=') ? " IS NULL" : " NOT NULL"), Meaning::Truth};
      return {compared(left, sign, right, Test::Equality), Meaning::Truth};
    }
    const bool is_negated = take("not");
    return {fmt::format("({}{})", is_negated ? "NOT " : "", deniable_test(left)), Meaning::Truth};
  }

  /// What follows IS.
  std::string identity(const Term& left) {
    bool is_negated = take("not");
    if (next(1).is("from") && take("distinct") && take("from")) is_negated = !is_negated;
    const std::string_view sign = is_negated ? "IS NOT" : "IS";
    const Term right = expression(Binding::Equality);
    if (right.sql == "NULL") return fmt::format("{} {} NULL", left.sql, sign);
    return compared(left, sign, right, Test::Equality);
  }

  /// The tests that NOT may come before.
  std::string deniable_test(const Term& left) {
    if (take("null")) return left.sql + " IS NULL";
    if (take("in")) return "(" + membership(left, list()) + ")";
    if (take("between")) {
      const Term low = expression(Binding::And);
      expect("and");
      const Term high = expression(Binding::Equality);
      return fmt::format("({} AND {})", compared(bracketed(left), ">=", low, Test::Order),
                         compared(bracketed(left), "<=", high, Test::Order));
    }
    if (!next().is("like") && !next().is("glob")) refuse_syntax();
    const std::string_view word = take().typed;
    const std::string match = fmt::format("{} {} {}", as_text(left), word, as_text(expression(Binding::Equality)));
    return take("escape") ? match + " ESCAPE " + expression(Binding::Order).sql : match;
  }

  static Term bracketed(Term term) {
    if (term.sql != "NULL") term.sql = "(" + term.sql + ")";
    return term;
  }

  std::vector<Term> list() {
    expect("(");
    std::vector<Term> terms;
    if (take(")")) return terms;
    do {
      terms.push_back(expression());
    } while (take(","));
    expect(")");
    return terms;
  }

  Term operand() {
    const Token& token = next();
    if (token.kind == TokenKind::Number) return number();
    if (token.kind == TokenKind::Bytes) return {std::string(take().typed)};
    if (token.kind == TokenKind::Text) {
      const std::string text = take().unquoted();
      return {.sql = sql_text(text), .meaning = Meaning::Text, .literal = text};
    }
    if (token.is("(")) return group();
    if (take("not")) return {"NOT " + as_truth(expression(Binding::Not)), Meaning::Truth};
    if (take("+")) return expression(Binding::Sign);
    if (token.is("-") || token.is("~")) {
      const std::string sign(take().typed);
      const Term term = expression(Binding::Sign);
      Term signed_term{sign + " " + as_number(term), Meaning::Number};
      if (sign == "-" && term.literal) signed_term.literal = sign + *term.literal;
      return signed_term;
    }
    if (token.kind != TokenKind::Word && token.kind != TokenKind::QuotedName) refuse_syntax();
    return named();
  }

  Term number() {
    const auto is_digits = [&](std::size_t ahead, std::size_t length) {
      return next(ahead).typed.size() == length && std::ranges::all_of(next(ahead).typed, is_digit);
    };
    const auto is_mark = [&](std::size_t ahead, std::string_view mark) {
      return next(ahead).is(mark) && next(ahead - 1).typed.end() == next(ahead).typed.begin();
    };
    // Without quotes, 2024-03-01 is 2020 and 01/03/2024 next to nothing.
    if ((is_digits(0, 4) && is_mark(1, "-") && is_digits(2, 2) && is_mark(3, "-") && is_digits(4, 2)) ||
        (is_digits(0, 2) && is_mark(1, "/") && is_digits(2, 2) && is_mark(3, "/") && is_digits(4, 4) &&
         next(4).typed.starts_with("20"))) {
      refuse_expression("A date goes in single quotes: '2024-03-01'.");
    }
    const std::string typed(take().typed);
    return {.sql = typed, .meaning = Meaning::Number, .literal = typed};
  }

  Term group() {
    const std::vector<Term> terms = list();
    if (terms.size() == 1) return bracketed(terms.front());
    Names sql;
    for (const Term& term : terms) sql.push_back(term.sql);
    return {fmt::format("({})", fmt::join(sql, ", "))};
  }

  /// What starts with a word or a quoted name.
  Term named() {
    if (take("null")) return {"NULL"};
    if (take("case")) return choice();
    if (next().is("select")) refuse_syntax();
    const Token& token = take();
    if (token.is("cast") && take("(")) return cast();
    const std::string name = token.unquoted();
    if (next().is("(")) {
      if (next(1).is("*") || next(1).is("distinct")) return called("count", {});
      return called(name, list());
    }
    if (const Column* found = column_named(name)) return cell_of(*found);
    if (token.is("true") || token.is("false")) return {name, Meaning::Truth};
    if (token.is("current_date") || token.is("current_time") || token.is("current_timestamp")) return called("now", {});
    refuse_expression(
        "There is no column named {}. Text goes in single quotes, and a name with spaces in double "
        "quotes. The columns are {}.",
        in_quotes(name), quoted_list(table_.names(), 30));
  }

  const Column* column_named(const std::string& name) const {
    if (const Column* exact = table_.find(name)) return exact;
    const auto found = std::ranges::find(table_.columns(), case_folded(name),
                                         [](const Column& column) { return case_folded(column.name()); });
    return found == table_.columns().end() ? nullptr : &*found;
  }

  Term cell_of(const Column& column) {
    const auto place = static_cast<std::size_t>(std::ranges::find(inputs_, column) - inputs_.begin());
    if (place == inputs_.size()) {
      inputs_.push_back(column);
      meanings_.push_back(meaning_of_column(column));
    }
    return {.sql = fmt::format("?{}", place + 1), .meaning = meanings_[place], .is_column = true};
  }

  Term cast() {
    const Term term = expression();
    expect("as");
    Names words;
    for (int open = 0; open > 0 || !next().is(")"); words.emplace_back(take().typed)) {
      open += next().is("(") ? 1 : next().is(")") ? -1 : 0;
    }
    expect(")");
    const std::string type = ascii_lower(joined(words, " "));
    if (is_one_of(type, {"date", "datetime", "time"})) return called(type, {term});
    const auto names = [&](std::string_view part) { return type.find(part) != std::string::npos; };
    if (names("bool")) return {fmt::format("(({}) <> 0)", as_truth(term)), Meaning::Truth};
    if (names("char") || names("clob") || names("text") || names("blob")) {
      return {fmt::format("CAST({} AS {})", as_text(term), type), Meaning::Text};
    }
    return {fmt::format("CAST({} AS {})", term.meaning == Meaning::YesNo ? as_truth(term) : term.sql, type),
            Meaning::Number};
  }

  /// What follows CASE.
  Term choice() {
    const std::optional<Term> subject = next().is("when") ? std::nullopt : std::optional(bracketed(expression()));
    Names tests;
    std::vector<Term> results;
    expect("when");
    do {
      const Term test = expression();
      tests.push_back(subject ? compared(*subject, "=", bracketed(test), Test::Equality) : as_truth(test));
      expect("then");
      results.push_back(expression());
    } while (take("when"));
    results.push_back(take("else") ? expression() : Term{"NULL"});
    expect("end");

    std::vector<Term*> alike;
    for (Term& result : results) alike.push_back(&result);
    Term term{"CASE", unify(alike)};
    for (std::size_t i = 0; i < tests.size(); ++i)
      term.sql += fmt::format(" WHEN {} THEN {}", tests[i], results[i].sql);
    term.sql += fmt::format(" ELSE {} END", results.back().sql);
    return term;
  }

  const Table& table_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  int depth_ = 0;
  std::vector<Column> inputs_;
  std::vector<Meaning> meanings_;  ///< of the inputs
};

}  // namespace

Translation translate(const Table& table, std::string_view expression, Wanted wanted) {
  return Parser(table, expression).whole(wanted);
}

}  // namespace assay::expressions
