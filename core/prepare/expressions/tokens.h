#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

#include "core/base/refusal.h"

namespace assay::expressions {

enum class TokenKind { Word, QuotedName, Text, Bytes, Number, Symbol, End };

struct Token {
  TokenKind kind = TokenKind::End;
  std::string_view typed;

  /// Whether this is that symbol or, in any letter case, that keyword.
  bool is(std::string_view lower_case) const;

  /// A name or a text, without its quotes.
  std::string unquoted() const;
};

/// Without spaces and comments. The last is the End. A quote that is never closed runs to the end of the text.
std::vector<Token> tokens_of(std::string_view text);

bool is_unclosed(const Token& token);

template <class... Arguments>
[[noreturn]] void refuse_expression(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  refuse_setting("expression", message, std::forward<Arguments>(arguments)...);
}

}  // namespace assay::expressions
