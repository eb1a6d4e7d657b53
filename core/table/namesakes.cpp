#include "core/table/namesakes.h"

#include <set>

#include "core/base/text.h"

namespace assay {
namespace {

/// The names that `others` lacks, by what is left of them without case and gaps.
std::map<std::string, std::set<std::string>> unmatched(const Names& names, const Names& others) {
  const std::set<std::string> matched(others.begin(), others.end());
  std::map<std::string, std::set<std::string>> by_letters;
  for (const std::string& name : names) {
    if (matched.contains(name)) continue;
    std::string letters = loosely_folded(name);
    std::erase_if(letters, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '.'; });
    by_letters[letters].insert(name);
  }
  return by_letters;
}

}  // namespace

Renaming namesakes_of(const Names& wanted, const Table& table) {
  auto present = unmatched(table.names(), wanted);
  Renaming renaming;
  for (const auto& [letters, absent] : unmatched(wanted, table.names())) {
    if (absent.size() == 1 && present[letters].size() == 1) renaming[*present[letters].begin()] = *absent.begin();
  }
  return renaming;
}

Renaming reversed(const Renaming& renaming) {
  Renaming back;
  for (const auto& [from, to] : renaming) back[to] = from;
  return back;
}

std::string renamed(const std::string& name, const Renaming& renaming) {
  const auto found = renaming.find(name);
  return found == renaming.end() ? name : found->second;
}

Table renamed(const Table& table, const Renaming& renaming) {
  std::vector<Column> columns;
  for (const Column& column : table.columns()) columns.push_back(column.renamed(renamed(column.name(), renaming)));
  return Table(std::move(columns));
}

}  // namespace assay
