#include "core/analysis/guessing.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

/// The choices in `settings` that a guess would have made too.
std::set<std::string> guessed_choices(const AnalysisKind& kind, const Table& table, const Values& settings) {
  Values open = settings;
  for (const Field& field : kind.settings) {
    if (field.kind == FieldKind::Choice) open.erase(field.key);
  }
  const Values guessed = kind.guess(table, open);
  std::set<std::string> keys;
  for (const Field& field : kind.settings) {
    if (field.kind == FieldKind::Choice && current_value(field, guessed) == current_value(field, settings)) {
      keys.insert(field.key);
    }
  }
  return keys;
}

}  // namespace

Values with_fresh_guesses(const AnalysisKind& kind, const Table& table, const Values& before, Values after) {
  std::set<std::string> edited;
  std::set<std::string> open;
  bool roles_differ = false;
  for (const Field& field : kind.settings) {
    if (current_value(field, before) != current_value(field, after)) edited.insert(field.key);
    if (field.kind != FieldKind::Column) continue;
    const auto name = value_of<std::string>(after, field.key);
    if (!name.empty() && !table.find(name)) open.insert(field.key);
    roles_differ = roles_differ || edited.contains(field.key) || open.contains(field.key);
  }
  if (roles_differ) open.merge(guessed_choices(kind, table, before));
  for (const Field& field : kind.settings) {
    const bool uncovered = is_shown(field, kind.settings, after) && !is_shown(field, kind.settings, before);
    const bool outdated = edited.contains(field.level_of) || open.contains(field.level_of);
    if (outdated || (uncovered && is_empty(current_value(field, after)))) open.insert(field.key);
  }
  std::erase_if(open, [&](const std::string& key) { return edited.contains(key); });
  if (open.empty()) return after;

  for (const std::string& key : open) after.erase(key);
  for (const Values guessed = kind.guess(table, after); const auto& [key, value] : guessed) {
    if (open.contains(key)) after[key] = value;
  }
  return after;
}

}  // namespace assay
