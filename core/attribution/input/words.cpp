#include "core/attribution/input/words.h"

#include <algorithm>

namespace assay::attribution {

bool spells(std::string_view text, Vocabulary vocabulary) {
  std::string letters = ascii_lower(text);
  std::erase_if(letters, [](char c) { return !is_in_word(c); });
  return is_one_of(letters, vocabulary);
}

bool is_same_event(std::string_view a, std::string_view b) {
  return case_folded(trimmed(a)) == case_folded(trimmed(b));
}

bool means_conversion(std::string_view text) {
  return spells(text, {"conversion", "converted", "convert", "conv", "purchase", "purchased", "order", "sale",
                       "transaction", "buy", "bought", "won"});
}

bool is_purchase_event(std::string_view text) {
  return spells(text, {"afpurchase", "inapppurchase", "ecommercepurchase", "ecommerceorder", "ordered",
                       "ordercompleted", "orderplaced", "placedorder"});
}

bool means_refund(std::string_view text) { return spells(text, {"refund", "refunded", "orderrefunded", "chargeback"}); }

bool means_unset(std::string_view text) {
  return is_one_of(text, {"0", "(not set)", "(none)", "undefined", "unknown", "00000000-0000-0000-0000-000000000000"});
}

bool names_an_order(std::string_view name) {
  Names words = words_of(name);
  if (words.empty()) return false;
  const std::string last = words.back();
  words.pop_back();
  if (is_one_of(last, {"orderid", "purchaseid", "transactionid", "idorder"})) return true;
  if (words.empty()) return false;
  if (words.back() == "ord") return last == "value";  // Campaign Manager's
  return is_one_of(last, {"id", "no", "nr", "number", "ref", "reference"}) &&
         is_one_of(words.back(), {"order", "transaction", "purchase", "invoice", "receipt", "booking", "txn"});
}

bool names_a_value(std::string_view name) {
  return std::ranges::any_of(words_of(name), [](const std::string& word) {
    return is_one_of(word, {"revenue", "value", "amount", "gmv", "price", "worth"});
  });
}

bool means_direct(std::string_view text) {
  return spells(text, {"direct", "directnone", "none", "directtraffic", "directvisit", "directentry", "directaccess",
                       "directload", "typedbookmarked", "noreferrer", "direkt", "direktezugriffe", "directo"});
}

bool matches_pattern(std::string_view typed, std::string_view typed_pattern) {
  const std::string text = case_folded(typed);
  const std::string pattern = case_folded(typed_pattern);
  std::size_t at = 0;
  std::size_t star = std::string_view::npos;
  std::size_t resume = 0;
  for (std::size_t i = 0; i < text.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      star = at++;
      resume = i;
    } else if (at < pattern.size() && pattern[at] == text[i]) {
      ++at;
      ++i;
    } else if (star != std::string_view::npos) {
      at = star + 1;
      i = ++resume;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

}  // namespace assay::attribution
