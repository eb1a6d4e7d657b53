#include <sqlite3.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/prepare/expressions/engine.h"
#include "core/prepare/expressions/tokens.h"

namespace assay::expressions {
namespace {

using Character = utf8proc_int32_t;
using Characters = std::vector<Character>;

/// An invalid byte becomes the replacement character.
Characters characters_of(std::string_view text) {
  Characters characters;
  while (!text.empty()) {
    Character character = 0;
    const auto size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
    characters.push_back(size > 0 ? character : U'\uFFFD');
    text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
  }
  return characters;
}

std::string utf8_of(std::span<const Character> characters) {
  std::string text;
  for (const Character character : characters) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(character, bytes.data()));
  }
  return text;
}

bool is_letter_or_accent(Character character) {
  const utf8proc_category_t category = utf8proc_category(character);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ME;
}

enum class Capitals { None, Initials, All };

std::string recased(std::string_view text, Capitals capitals) {
  const Characters given = characters_of(text);
  Characters cased;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const bool starts_word = i == 0 || !is_letter_or_accent(given[i - 1]);
    const bool ends_word = i + 1 == given.size() || !is_letter_or_accent(given[i + 1]);
    if (capitals == Capitals::All && given[i] == U'ß') {
      append(cased, {'S', 'S'});
    } else if (capitals == Capitals::All || (capitals == Capitals::Initials && starts_word)) {
      cased.push_back(utf8proc_toupper(given[i]));
    } else {
      cased.push_back(given[i] == U'Σ' && ends_word && !starts_word ? U'ς' : utf8proc_tolower(given[i]));
    }
  }
  return utf8_of(cased);
}

/// Without letter case, but with as many characters as before, which LIKE's _ counts.
std::string caseless(std::string_view text) {
  if (is_ascii(text)) return ascii_lower(text);
  Characters characters = characters_of(composed(text));
  for (Character& character : characters) character = utf8proc_tolower(utf8proc_toupper(character));
  return utf8_of(characters);
}

Cell truth_cell(bool truth) { return std::int64_t{truth ? 1 : 0}; }

/// SQLite passes the pattern first.
Cell like_in_any_case(const Arguments& given) {
  const Characters escape = characters_of(given.size() > 2 ? caseless(given.text(2)) : "");
  if (given.size() > 2 && escape.size() != 1) refuse_expression("ESCAPE takes one character.");
  return truth_cell(sqlite3_strlike(caseless(given.text(0)).c_str(), caseless(given.text(1)).c_str(),
                                    escape.empty() ? 0 : static_cast<unsigned>(escape.front())) == 0);
}

enum class Side { Left, Right };

Cell end_of_text(const Arguments& given, Side side) {
  const double wanted = given.number_or(1, 1);
  if (!(wanted >= 0)) return {};
  const Characters all = characters_of(given.text(0));
  const auto count = static_cast<std::size_t>(std::min(wanted, static_cast<double>(all.size())));
  return utf8_of(side == Side::Left ? std::span(all).first(count) : std::span(all).last(count));
}

Cell beside_mark(const Arguments& given, Side side) {
  const std::string_view text = given.text(0);
  const std::size_t at = text.find(given.text(1));
  if (at == std::string_view::npos) return {};
  return std::string(side == Side::Left ? text.substr(0, at) : text.substr(at + given.text(1).size()));
}

Cell concatenated(const Arguments& given) {
  std::string text;
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (given.is_blank_at(i)) continue;
    text += given.is_text_at(i) ? std::string(given.text(i)) : fmt::format("{:.15g}", given.number(i));
  }
  return text;
}

}  // namespace

void define_text_functions(Engine& engine) {
  engine.define("upper", 1, [](const Arguments& given) { return recased(given.text(0), Capitals::All); });
  engine.define("lower", 1, [](const Arguments& given) { return recased(given.text(0), Capitals::None); });
  engine.define("proper", 1, [](const Arguments& given) { return recased(given.text(0), Capitals::Initials); });
  engine.define("like", 2, like_in_any_case);
  engine.define("left", 1, [](const Arguments& given) { return end_of_text(given, Side::Left); });
  engine.define("right", 1, [](const Arguments& given) { return end_of_text(given, Side::Right); });
  engine.define("textbefore", 2, [](const Arguments& given) { return beside_mark(given, Side::Left); });
  engine.define("textafter", 2, [](const Arguments& given) { return beside_mark(given, Side::Right); });
  engine.define("concat", 1, concatenated, Blanks::AreGiven);
  engine.define("contains", 2, [](const Arguments& given) {
    return truth_cell(case_folded(given.text(0)).find(case_folded(given.text(1))) != std::string::npos);
  });
  engine.define("startswith", 2, [](const Arguments& given) {
    return truth_cell(case_folded(given.text(0)).starts_with(case_folded(given.text(1))));
  });
  engine.define("endswith", 2, [](const Arguments& given) {
    return truth_cell(case_folded(given.text(0)).ends_with(case_folded(given.text(1))));
  });
  engine.define("find", 2, [](const Arguments& given) {
    const std::string_view text = given.text(1);
    const std::size_t at = text.find(given.text(0));
    return std::int64_t{at == std::string_view::npos ? 0 : std::ssize(characters_of(text.substr(0, at))) + 1};
  });
}

}  // namespace assay::expressions
