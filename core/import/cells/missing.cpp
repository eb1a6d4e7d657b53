#include "core/import/cells/missing.h"

#include "core/base/text.h"

namespace assay::reading {
namespace {

constexpr std::size_t longest_missing_word = 20;

/// Excel's and Google Sheets' in the commoner languages, and LibreOffice's numbered ones.
bool is_spreadsheet_error(std::string_view text) {
  if (take_prefix(text, "Err:") || take_prefix(text, "Fehler:")) return take_digits(text).size() == 3 && text.empty();
  return take_prefix(text, "#") &&
         is_one_of(text,
                   {"N/A",          "NA",      "DIV/0!",  "VALUE!",  "REF!",     "NAME?",    "NUM!",    "NULL!",
                    "SPILL!",       "CALC!",   "ERROR!",  "FIELD!",  "BLOCKED!", "CONNECT!", "BUSY!",   "UNKNOWN!",
                    "GETTING_DATA", "NV",      "WERT!",   "BEZUG!",  "ZAHL!",    "N/D",      "VALEUR!", "NOM?",
                    "NOMBRE!",      "¡DIV/0!", "¡VALOR!", "¡REF!",   "¡NUM!",    "¿NOMBRE?", "VALOR!",  "NOME?",
                    "VALORE!",      "RIF!",    "N/B",     "WAARDE!", "DEEL/0!",  "VERW!",    "NAAM?"});
}

}  // namespace

bool is_missing_text(std::string_view text) {
  return is_spreadsheet_error(text) ||
         is_one_of(text, {"NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null", "(null)", "\\N", "?"});
}

bool is_missing_value(std::string_view text) {
  if (text.empty() || text.size() > longest_missing_word) return false;
  const bool is_too_wide_to_show = text.find_first_not_of('#') == std::string_view::npos;
  return is_missing_text(text) || is_too_wide_to_show ||
         is_one_of(ascii_lower(text), {"na",        "n/a",       "n.a.", "n.a", "nan",        "-nan",
                                       "nat",       "null",      "none", "nil", "missing",    "(blank)",
                                       "undefined", "-",         "--",   "---", "–",          "—",
                                       ".",         "..",        "...",  "inf", "-inf",       "+inf",
                                       "infinity",  "-infinity", "∞",    "-∞",  "0000-00-00", "0000-00-00 00:00:00"});
}

bool is_declared_missing(std::string_view text, const Names& words) {
  if (words.empty()) return false;
  const std::string folded = loosely_folded(text);
  return std::ranges::any_of(words, [&](const std::string& word) { return loosely_folded(trimmed(word)) == folded; });
}

}  // namespace assay::reading
