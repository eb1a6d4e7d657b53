#include "core/import/cells/spaces.h"

#include "core/base/text.h"

namespace assay::reading {

std::string with_plain_spaces(std::string_view text) {
  constexpr std::string_view spaces[] = {"\u00A0", "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006",
                                         "\u2007", "\u2008", "\u2009", "\u200A", "\u202F", "\u205F", "\u3000"};
  constexpr std::string_view invisible[] = {"\u00AD", "\u200B", "\u2060", "\uFEFF"};
  const auto take = [&](std::string_view character) { return take_prefix(text, character); };
  std::string plain;
  while (!text.empty()) {
    const bool starts_wide_character = static_cast<unsigned char>(text.front()) >= 0xC2;
    if (starts_wide_character && std::ranges::any_of(spaces, take)) {
      plain += ' ';
    } else if (!starts_wide_character || std::ranges::none_of(invisible, take)) {
      plain += text.front();
      text.remove_prefix(1);
    }
  }
  return plain;
}

}  // namespace assay::reading
