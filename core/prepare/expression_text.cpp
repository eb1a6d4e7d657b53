#include "core/prepare/expression_text.h"

#include <algorithm>
#include <span>

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"

namespace assay {
namespace {

enum class TokenKind { Word, QuotedName, Text, Number, Symbol };

struct Token {
  TokenKind kind;
  std::string_view typed;
  bool follows_space = false;
};

[[noreturn]] void refuse_expression(const std::string& message) { throw Refusal(message, "expression"); }

bool is_word_letter(char letter) { return is_in_word(letter) || letter == '_'; }

std::size_t quoted_length(std::string_view text) {
  const char close = text[0] == '[' ? ']' : text[0];
  for (std::size_t at = text.find(close, 1); at != std::string_view::npos; at = text.find(close, at + 2)) {
    if (close == ']' || at + 1 == text.size() || text[at + 1] != close) return at + 1;
  }
  refuse_expression(fmt::format("The {} before {} is never closed.", text[0], in_quotes(text.substr(1))));
}

Token first_token(std::string_view text) {
  const char first = text[0];
  if (first == '\'') return {TokenKind::Text, text.substr(0, quoted_length(text))};
  if (first == '"' || first == '`' || first == '[') return {TokenKind::QuotedName, text.substr(0, quoted_length(text))};
  if (!is_word_letter(first)) return {TokenKind::Symbol, text.substr(0, 1)};
  const auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_letter) - text.begin());
  return {is_digit(first) ? TokenKind::Number : TokenKind::Word, text.substr(0, length)};
}

/// The length of the space or comment that `text` starts with.
std::size_t gap_length(std::string_view text) {
  if (text.starts_with("--")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  return std::min(text.find_first_not_of(" \t\n\v\f\r"), text.size());
}

std::vector<Token> tokens_of(std::string_view text) {
  std::vector<Token> tokens;
  bool after_gap = false;
  while (!text.empty()) {
    const std::size_t gap = gap_length(text);
    if (gap == 0) {
      tokens.push_back(first_token(text));
      tokens.back().follows_space = after_gap;
    }
    after_gap = gap > 0;
    text.remove_prefix(after_gap ? gap : tokens.back().typed.size());
  }
  return tokens;
}

std::string unquoted(const Token& token) {
  if (token.kind == TokenKind::Word) return std::string(token.typed);
  std::string name;
  for (std::size_t i = 1; i + 1 < token.typed.size(); ++i) {
    name += token.typed[i];
    if (token.typed[i] == token.typed[0] && token.typed[0] != '[') ++i;
  }
  return name;
}

/// What was typed at this position, or nothing past either end.
std::string_view typed_at(const std::vector<Token>& tokens, std::size_t at) {
  return at < tokens.size() ? tokens[at].typed : std::string_view();
}

const Column* column_at(const Table& table, const std::vector<Token>& tokens, std::size_t at) {
  const Token& token = tokens[at];
  if (token.kind != TokenKind::Word && token.kind != TokenKind::QuotedName) return nullptr;
  if (typed_at(tokens, at + 1) == "(") return nullptr;
  const std::string name = unquoted(token);
  if (const Column* exact = table.find(name)) return exact;
  const auto found = std::ranges::find(table.columns(), case_folded(name),
                                       [](const Column& column) { return case_folded(column.name()); });
  if (found != table.columns().end()) return &*found;
  if (token.kind == TokenKind::Word) return nullptr;  // perhaps a keyword; SQLite will say
  refuse_expression(fmt::format("There is no column named {}. Text goes in single quotes. The columns are {}.",
                                in_quotes(name), quoted_list(table.names(), 30)));
}

void check_brackets(const std::vector<Token>& tokens) {
  int depth = 0;
  for (const Token& token : tokens) {
    if (token.typed == "(") ++depth;
    if (token.typed == ")" && --depth < 0) break;
  }
  if (depth != 0) refuse_expression("The expression's brackets do not pair up.");
}

void check_repeatable(const std::vector<Token>& tokens, std::size_t at) {
  const std::string word = case_folded(tokens[at].typed);
  const bool is_call = typed_at(tokens, at + 1) == "(";
  const bool is_dated = is_one_of(word, {"date", "time", "datetime", "julianday", "unixepoch", "strftime"}) && is_call;
  const auto is_now = [](const Token& token) { return is_one_of(case_folded(token.typed), {"'now'", "'localtime'"}); };
  const bool lacks_date = typed_at(tokens, at + 2) == ")" || (word == "strftime" && typed_at(tokens, at + 3) == ")");
  if ((is_dated && (lacks_date || std::ranges::any_of(tokens, is_now))) ||
      is_one_of(word, {"current_date", "current_time", "current_timestamp"})) {
    refuse_expression("An expression cannot read the clock, for its result would change. Type a date: '2024-03-01'.");
  }
  if (is_call && is_one_of(word, {"random", "randomblob"})) {
    refuse_expression("An expression cannot be random, for its result would change each time.");
  }
  if (is_one_of(word, {"select", "?", ":", "@", "$", "#", ";"})) {
    refuse_expression(
        fmt::format("{} cannot be part of an expression. If it is in a column's name, put the name in "
                    "double quotes.",
                    in_quotes(tokens[at].typed)));
  }
}

/// 2024-03-01 without quotes is 2020.
void check_not_a_bare_date(const std::vector<Token>& tokens, std::size_t at) {
  const auto is_digits = [&](std::size_t offset, std::size_t length) {
    const std::string_view typed = typed_at(tokens, at + offset);
    return typed.size() == length && std::ranges::all_of(typed, is_digit);
  };
  if (is_digits(0, 4) && typed_at(tokens, at + 1) == "-" && is_digits(2, 2) && typed_at(tokens, at + 3) == "-" &&
      is_digits(4, 2) && !tokens[at + 1].follows_space) {
    refuse_expression("A date goes in single quotes: '2024-03-01'.");
  }
}

/// SQLite would read a date as its year, and a word as zero.
void check_arithmetic(const Column& column, const std::vector<Token>& tokens, std::size_t at) {
  const auto is_arithmetic = [&](std::size_t other) {
    return is_one_of(typed_at(tokens, other), {"+", "-", "*", "/", "%"});
  };
  if (column.type() == ColumnType::Number || !(is_arithmetic(at - 1) || is_arithmetic(at + 1))) return;
  if (column.is_category()) {
    refuse_expression(
        fmt::format("{} holds text, so it cannot be used in a sum. Change its type to number first, or "
                    "join texts with ||.",
                    in_quotes(column.name())));
  }
  refuse_expression(fmt::format("{} holds dates. To count in days, write julianday({}).", in_quotes(column.name()),
                                tokens[at].typed));
}

/// The start of the form in which a date reaches SQLite.
bool is_comparable_date(std::string_view text) {
  constexpr std::string_view form = "0000-00-00 00:00:00.000";
  const auto fits = [](char typed, char wanted) { return is_digit(wanted) ? is_digit(typed) : typed == wanted; };
  const bool ends_within_number = text.size() < form.find('.') && is_digit(form[text.size()]);
  return std::ranges::equal(text, form.substr(0, text.size()), fits) && !ends_within_number;
}

/// SQLite compares dates as text, so that every date of 2024 would be less than '31/01/2023'.
void check_compared_dates(const Column& column, const std::vector<Token>& tokens, std::size_t at) {
  if (column.type() != ColumnType::DateTime) return;
  for (const Token& token : std::span(tokens).subspan(at + 1)) {
    if (token.kind != TokenKind::Text) {
      if (is_one_of(ascii_lower(token.typed), {"<", ">", "=", "!", "not", "between", "and"})) continue;
      return;
    }
    if (const std::string text = unquoted(token); has_digit(text) && !is_comparable_date(text)) {
      refuse_expression(
          fmt::format("{} cannot be compared with the dates in {}. Write it like '2024-03-01' or '2024-03-01 09:30'.",
                      in_quotes(text), in_quotes(column.name())));
    }
  }
}

void add_input(std::vector<Column>& inputs, const Column& column) {
  for (const Column& input : inputs) {
    if (input == column) return;
    if (case_folded(input.name()) == case_folded(column.name())) {
      refuse_expression(fmt::format("An expression cannot tell {} from {}. Rename one of them first.",
                                    in_quotes(input.name()), in_quotes(column.name())));
    }
  }
  inputs.push_back(column);
}

}  // namespace

TranslatedExpression translate_expression(const Table& table, std::string_view expression) {
  const std::vector<Token> tokens = tokens_of(expression);
  if (tokens.empty()) refuse_expression("The expression is empty.");
  check_brackets(tokens);
  TranslatedExpression translated;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    check_repeatable(tokens, at);
    check_not_a_bare_date(tokens, at);
    if (const Column* column = column_at(table, tokens, at)) {
      check_arithmetic(*column, tokens, at);
      check_compared_dates(*column, tokens, at);
      add_input(translated.inputs, *column);
    }
    if (tokens[at].follows_space) translated.sql += ' ';
    // Multiplication binds as division does, so this makes the whole left operand real.
    translated.sql += tokens[at].typed == "/" ? "* 1.0 /" : tokens[at].typed;
  }
  return translated;
}

}  // namespace assay
