#include "core/analysis/view.h"

#include <cmath>

#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay {

Values usable_view(const std::vector<Field>& fields, Values view) {
  for (const Field& field : fields) {
    const auto given = view.find(field.key);
    if (given == view.end()) continue;
    if (auto* number = std::get_if<double>(&given->second)) {
      *number = std::clamp(field.kind == FieldKind::Integer ? std::round(*number) : *number, field.min, field.max);
    }
    try {
      check_value(field, given->second);
    } catch (const Refusal&) {
      view.erase(given);
    }
  }
  return view;
}

void note_unknown(Names& notes, const Names& asked, const Names& known, std::string_view among) {
  Names unknown;
  for (const std::string& name : asked) {
    if (!name.empty() && !contains(known, name) && !contains(unknown, name)) unknown.push_back(name);
  }
  if (unknown.empty()) return;
  notes.push_back(fmt::format("{} {} not among {}, and so ignored.", quoted_list(unknown),
                              unknown.size() == 1 ? "is" : "are", among));
}

Field view_control(const std::vector<Field>& fields, std::string_view key, Value in_force,
                   std::vector<Choice> choices) {
  Field field = *std::ranges::find(fields, key, &Field::key);
  field.initial = std::move(in_force);
  if (!choices.empty()) field.choices = std::move(choices);
  return field;
}

}  // namespace assay
