#include "core/import/cells/date_words.h"

#include <algorithm>
#include <utility>

namespace assay::reading {
namespace {

constexpr std::size_t shortest_abbreviation = 3;

/// For each month, its names in English, German, French, Spanish, Italian, Portuguese and Dutch, also as they are
/// typed without accents, and the abbreviations that do not start them.
constexpr std::string_view month_names[][9] = {
    {"january", "januar", "jänner", "janvier", "enero", "gennaio", "janeiro", "januari"},
    {"february", "februar", "février", "fevrier", "febrero", "febbraio", "fevereiro", "februari"},
    {"march", "märz", "maerz", "mrz", "mars", "marzo", "março", "maart", "mrt"},
    {"april", "avril", "abril", "aprile"},
    {"may", "mai", "mayo", "maggio", "maio", "mei"},
    {"june", "juni", "juin", "junio", "giugno", "junho"},
    {"july", "juli", "juillet", "julio", "luglio", "julho"},
    {"august", "août", "aout", "agosto", "augustus"},
    {"september", "septembre", "septiembre", "setiembre", "settembre", "setembro"},
    {"october", "oktober", "octobre", "octubre", "ottobre", "outubro"},
    {"november", "novembre", "noviembre", "novembro"},
    {"december", "dezember", "décembre", "decembre", "diciembre", "dicembre", "dezembro"}};

constexpr std::string_view weekday_names[] = {"monday",   "tuesday", "wednesday", "thursday", "friday",     "saturday",
                                              "sunday",   "montag",  "dienstag",  "mittwoch", "donnerstag", "freitag",
                                              "samstag",  "sonntag", "lundi",     "mardi",    "mercredi",   "jeudi",
                                              "vendredi", "samedi",  "dimanche",  "lunes",    "martes",     "miércoles",
                                              "jueves",   "viernes", "sábado",    "domingo"};

/// Hours ahead of UTC. CST and BST have other meanings too, and are taken as American and British.
constexpr std::pair<std::string_view, int> zone_hours[] = {
    {"z", 0},    {"utc", 0},  {"gmt", 0},  {"bst", 1},  {"cet", 1},   {"cest", 2},  {"mez", 1},
    {"mesz", 2}, {"eet", 2},  {"eest", 3}, {"jst", 9},  {"aest", 10}, {"aedt", 11}, {"est", -5},
    {"edt", -4}, {"cst", -6}, {"cdt", -5}, {"mst", -7}, {"mdt", -6},  {"pst", -8},  {"pdt", -7}};

template <class List>
bool abbreviates_any(std::string_view word, const List& names) {
  return word.size() >= shortest_abbreviation &&
         std::ranges::any_of(names, [&](std::string_view name) { return name.starts_with(word); });
}

}  // namespace

std::optional<int> month_named(std::string_view word) {
  std::optional<int> found;
  for (int month = 1; month <= std::ssize(month_names); ++month) {
    if (abbreviates_any(word, month_names[month - 1]) && std::exchange(found, month)) return std::nullopt;
  }
  return found;
}

bool is_weekday(std::string_view word) { return abbreviates_any(word, weekday_names); }

std::optional<UtcOffset> offset_named(std::string_view word) {
  const auto* zone = std::ranges::find(zone_hours, word, &std::pair<std::string_view, int>::first);
  return zone == std::end(zone_hours) ? std::nullopt : std::optional(static_cast<UtcOffset>(zone->second * 60));
}

}  // namespace assay::reading
