#include "core/prepare/expressions/tokens.h"

#include <algorithm>

#include "core/base/text.h"

namespace assay::expressions {
namespace {

bool is_word_letter(char letter) { return is_in_word(letter) || letter == '_' || letter == '$'; }

std::size_t word_length(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_letter) - text.begin());
}

/// Or npos, if the quote is never closed.
std::size_t quoted_length(std::string_view text) {
  const char close = text[0] == '[' ? ']' : text[0];
  for (std::size_t at = text.find(close, 1); at != std::string_view::npos; at = text.find(close, at + 2)) {
    if (close == ']' || at + 1 == text.size() || text[at + 1] != close) return at + 1;
  }
  return std::string_view::npos;
}

/// With any letters that follow it, so that 3rd is one token.
std::size_t number_length(std::string_view text) {
  std::string_view rest = text;
  take_digits(rest);
  if (take_prefix(rest, ".")) take_digits(rest);
  for (const std::string_view exponent : {"e+", "e-", "E+", "E-"}) take_prefix(rest, exponent);
  return text.size() - rest.size() + word_length(rest);
}

Token first_token(std::string_view text) {
  const char first = text[0];
  if (first == '\'') return {TokenKind::Text, text.substr(0, quoted_length(text))};
  if (first == '"' || first == '`' || first == '[') return {TokenKind::QuotedName, text.substr(0, quoted_length(text))};
  if (text.starts_with("x'") || text.starts_with("X'")) {
    return {TokenKind::Bytes, text.substr(0, 1 + std::min(quoted_length(text.substr(1)), text.size()))};
  }
  if (is_digit(first) || (first == '.' && has_digit(text.substr(1, 1)))) {
    return {TokenKind::Number, text.substr(0, number_length(text))};
  }
  if (is_word_letter(first) && first != '$') return {TokenKind::Word, text.substr(0, word_length(text))};
  for (const std::string_view symbol : {"->>", "->", "||", "<=", ">=", "<>", "!=", "==", "<<", ">>"}) {
    if (text.starts_with(symbol)) return {TokenKind::Symbol, text.substr(0, symbol.size())};
  }
  return {TokenKind::Symbol, text.substr(0, 1)};
}

/// The length of the space or comment that `text` starts with.
std::size_t gap_length(std::string_view text) {
  if (text.starts_with("--")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  return std::min(text.find_first_not_of(" \t\n\v\f\r"), text.size());
}

}  // namespace

bool Token::is(std::string_view lower_case) const {
  return typed.size() == lower_case.size() && ascii_lower(typed) == lower_case;
}

std::string Token::unquoted() const {
  if (kind != TokenKind::Text && kind != TokenKind::QuotedName) return std::string(typed);
  std::string name;
  const std::size_t end = typed.size() - (is_unclosed(*this) ? 0 : 1);
  for (std::size_t i = 1; i < end; ++i) {
    name += typed[i];
    if (typed[i] == typed[0] && typed[0] != '[') ++i;
  }
  return name;
}

std::vector<Token> tokens_of(std::string_view text) {
  std::vector<Token> tokens;
  while (!text.empty()) {
    const std::size_t gap = gap_length(text);
    if (gap == 0) tokens.push_back(first_token(text));
    text.remove_prefix(gap > 0 ? gap : tokens.back().typed.size());
  }
  tokens.push_back({TokenKind::End, text});
  return tokens;
}

bool is_unclosed(const Token& token) {
  return (token.kind == TokenKind::Text || token.kind == TokenKind::QuotedName) &&
         quoted_length(token.typed) == std::string_view::npos;
}

}  // namespace assay::expressions
