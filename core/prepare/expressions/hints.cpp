#include "core/prepare/expressions/hints.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/prepare/expression.h"
#include "core/prepare/expressions/tokens.h"

namespace assay::expressions {
namespace {

constexpr std::size_t most_columns_offered = 50;

bool is_whole_keyword(std::string_view word) {
  return is_one_of(word, {"and", "or", "not", "in", "is", "as", "like", "between", "null", "true", "false", "case",
                          "when", "then", "else", "end"});
}

}  // namespace

Completions completions(std::string_view before, const Names& columns) {
  const std::vector<Token> tokens = tokens_of(before);
  if (tokens.size() < 2) return {};
  const Token& last = tokens[tokens.size() - 2];
  const bool is_word = last.kind == TokenKind::Word;
  if (last.typed.end() != before.end() || !(is_word || (last.kind == TokenKind::QuotedName && is_unclosed(last)))) {
    return {};
  }
  const std::string start = case_folded(last.unquoted());
  if (is_word && is_whole_keyword(start)) return {};

  Completions found{std::string(last.typed)};
  for (const std::string& column : columns) {
    const std::string folded = case_folded(column);
    if (is_word && folded == start) return {};
    if (found.offers.size() < most_columns_offered &&
        (folded.starts_with(start) || folded.find(" " + start) != std::string::npos)) {
      found.offers.push_back({column, name_in_expression(column)});
    }
  }
  for (const Topic& topic : topics()) {
    for (const Function& function : topic.functions) {
      if (!is_word || !function.name().starts_with(start)) continue;
      found.offers.push_back({std::string(function.usage), std::string(function.name()) + "("});
    }
  }
  return found;
}

bool is_unfinished(std::string_view expression) {
  const std::vector<Token> tokens = tokens_of(expression);
  if (tokens.size() < 2) return true;
  const Token& last = tokens[tokens.size() - 2];
  return std::ranges::count(tokens, "(", &Token::typed) > std::ranges::count(tokens, ")", &Token::typed) ||
         is_unclosed(last) || (last.kind == TokenKind::Symbol && !last.is(")")) || last.is("and") || last.is("or");
}

const Function* function_being_typed(std::string_view before) {
  std::vector<const Function*> open;
  std::string_view name;
  for (const Token& token : tokens_of(before)) {
    if (token.is("(")) open.push_back(is_whole_keyword(ascii_lower(name)) ? nullptr : find_function(name));
    if (token.is(")") && !open.empty()) open.pop_back();
    name = token.typed;
  }
  std::erase(open, nullptr);
  return open.empty() ? nullptr : open.back();
}

}  // namespace assay::expressions
