#include "core/analysis/yes_no.h"

#include "core/base/text.h"

namespace assay {

std::optional<bool> yes_or_no(std::string_view text) {
  std::string word = case_folded(trimmed(text));
  std::erase_if(word, [](char c) { return c == '\'' || c == '"'; });
  word.erase(word.find_last_not_of(".!") + 1);
  if (is_one_of(word, {"yes", "y", "true", "t", "1", "1.0", "positive", "pos"})) return true;
  if (is_one_of(word, {"no", "n", "false", "f", "0", "0.0", "negative", "neg"})) return false;
  if (is_one_of(word, {"ja", "wahr", "oui", "vrai", "sí", "si"})) return true;
  if (is_one_of(word, {"nein", "falsch", "non", "faux"})) return false;
  return std::nullopt;
}

}  // namespace assay
