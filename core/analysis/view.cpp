#include "core/analysis/view.h"

#include <cmath>

#include "core/base/refusal.h"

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

Field view_control(const std::vector<Field>& fields, std::string_view key, Value in_force,
                   std::vector<Choice> choices) {
  Field field = *std::ranges::find(fields, key, &Field::key);
  field.initial = std::move(in_force);
  if (!choices.empty()) field.choices = std::move(choices);
  return field;
}

}  // namespace assay
