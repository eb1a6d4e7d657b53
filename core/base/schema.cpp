#include "core/base/schema.h"

#include <cmath>

#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay {
namespace {

bool fits_kind(FieldKind kind, const Value& value) {
  switch (kind) {
    case FieldKind::Flag:
      return std::holds_alternative<bool>(value);
    case FieldKind::Integer:
    case FieldKind::Number:
      return std::holds_alternative<double>(value);
    case FieldKind::Choices:
    case FieldKind::Columns:
    case FieldKind::Levels:
      return std::holds_alternative<Names>(value);
    case FieldKind::Amounts:
      return std::holds_alternative<Grid>(value);
    default:
      return std::holds_alternative<std::string>(value);
  }
}

void check_number(const Field& field, double number) {
  if (!(number >= field.min && number <= field.max)) {
    refuse_setting(field.key, "“{}” must be between {} and {}, not {}.", field.label, field.min, field.max, number);
  }
  if (field.kind == FieldKind::Integer && number != std::floor(number)) {
    refuse_setting(field.key, "“{}” must be a whole number, not {}.", field.label, number);
  }
}

void check_choice(const Field& field, const std::string& key) {
  // A field whose choices come from a result declares none.
  if (field.choices.empty() || contains(field.choices, key, &Choice::key)) return;
  refuse_setting(field.key, "“{}” cannot be “{}”. The choices are {}.", field.label, key,
                 list_in_words(keys_of(field.choices), 20));
}

std::string choice_label(const Field& field, const std::string& key) {
  const auto choice = std::ranges::find(field.choices, key, &Choice::key);
  return choice == field.choices.end() ? key : choice->label;
}

}  // namespace

std::vector<Choice> choices_of(const Names& names) {
  std::vector<Choice> choices;
  for (const std::string& name : names) choices.push_back({name, name});
  return choices;
}

Names keys_of(const std::vector<Choice>& choices) {
  Names keys;
  for (const Choice& choice : choices) keys.push_back(choice.key);
  return keys;
}

Names keys_of(const std::vector<Field>& fields) {
  Names keys;
  for (const Field& field : fields) keys.push_back(field.key);
  return keys;
}

void check_value(const Field& field, const Value& value) {
  if (std::holds_alternative<std::monostate>(value)) return;
  if (!fits_kind(field.kind, value)) {
    const bool wants_number = fits_kind(field.kind, 0.0);
    refuse_setting(field.key, "“{}” {}.", field.label,
                   wants_number ? "must be a number" : "has a value of the wrong kind");
  }
  if (const auto* number = std::get_if<double>(&value)) check_number(field, *number);
  if (field.kind == FieldKind::Choice && !is_empty(value)) check_choice(field, std::get<std::string>(value));
  if (field.kind == FieldKind::Choices) {
    for (const std::string& key : std::get<Names>(value)) check_choice(field, key);
  }
}

const Value& current_value(const Field& field, const Values& values) {
  const auto found = values.find(field.key);
  return found == values.end() || std::holds_alternative<std::monostate>(found->second) ? field.initial : found->second;
}

Values settings_in_force(const std::vector<Field>& fields, const Values& given) {
  Values values;
  for (const Field& field : fields) values[field.key] = current_value(field, given);
  return values;
}

bool is_empty(const Value& value) {
  return std::visit(
      []<class T>(const T& held) {
        if constexpr (requires { held.empty(); }) {
          return held.empty();
        } else {
          return std::is_same_v<T, std::monostate>;
        }
      },
      value);
}

bool is_shown(const Field& field, const std::vector<Field>& fields, const Values& values) {
  if (!field.shown_when) return true;
  const auto governing = std::ranges::find(fields, field.shown_when->key, &Field::key);
  if (governing == fields.end()) return true;
  const Value& value = current_value(*governing, values);
  // While the governing setting is left to be guessed, whatever has been given counts.
  if (is_empty(value) && current_value(field, values) != field.initial) return true;
  Names held;
  if (const auto* text = std::get_if<std::string>(&value)) held = {*text};
  if (const auto* names = std::get_if<Names>(&value)) held = *names;
  if (const auto* flag = std::get_if<bool>(&value)) held = {*flag ? "true" : "false"};
  return std::ranges::find_first_of(held, field.shown_when->values) != held.end();
}

std::string describe_value(const Field& field, const Value& value) {
  if (is_empty(value)) return field.unset.empty() ? "none" : field.unset;
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "yes" : "no";
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  if (const auto* text = std::get_if<std::string>(&value)) return choice_label(field, *text);
  Names parts;
  if (const auto* grid = std::get_if<Grid>(&value)) {
    for (const auto& [name, numbers] : *grid) {
      for (std::size_t i = 0; i < std::min(numbers.size(), field.headings.size()); ++i) {
        if (numbers[i] != 0) parts.push_back(fmt::format("{} {} ({})", name, numbers[i], field.headings[i]));
      }
    }
  } else {
    for (const std::string& key : std::get<Names>(value)) parts.push_back(choice_label(field, key));
  }
  return joined(parts, ", ");
}

}  // namespace assay
