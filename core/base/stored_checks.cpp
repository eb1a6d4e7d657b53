#include "core/base/stored_checks.h"

#include <algorithm>
#include <optional>

#include "core/base/wording.h"

namespace assay::stored {
namespace {

std::optional<std::string> unknown_choice(const Field& field, const Value& value) {
  if (field.choices.empty() || is_empty(value)) return std::nullopt;
  const Names keys = field.kind == FieldKind::Choice ? Names{value_of<std::string>(value)} : value_of<Names>(value);
  for (const std::string& key : keys) {
    if (!contains(field.choices, key, &Choice::key)) return key;
  }
  return std::nullopt;
}

}  // namespace

void require(bool holds, std::string_view what) {
  if (!holds) refuse("A stored {} is not valid.", what);
}

void refuse_unknown(std::string_view what, std::string_view name) {
  throw NewerFormat(fmt::format("This version of Assay has no {} called {}.", what, in_quotes(name)));
}

void require_known(const std::vector<Field>& fields, const Values& settings) {
  for (const auto& [key, value] : settings) {
    const auto field = std::ranges::find(fields, key, &Field::key);
    if (field == fields.end()) refuse_unknown("setting", key);
    if (const auto choice = unknown_choice(*field, value)) {
      refuse_unknown("choice of " + in_quotes(field->label), *choice);
    }
  }
}

Values only_known(const std::vector<Field>& fields, Values settings) {
  std::erase_if(settings, [&](const auto& setting) {
    const auto field = std::ranges::find(fields, setting.first, &Field::key);
    return field == fields.end() || unknown_choice(*field, setting.second);
  });
  return settings;
}

}  // namespace assay::stored
