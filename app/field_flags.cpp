#include "app/field_flags.h"

#include <CLI/CLI.hpp>

#include "core/base/wording.h"

namespace assay::app {
namespace {

std::string placeholder(const Field& field) {
  switch (field.kind) {
    case FieldKind::Choice:
      return joined(keys_of(field.choices), "|");
    case FieldKind::Choices:
      return field.choices.empty() ? "NAME,NAME" : joined(keys_of(field.choices), ",");
    case FieldKind::Column:
    case FieldKind::Columns:
      return "COLUMN";
    case FieldKind::Integer:
      return "N";
    case FieldKind::Number:
      return "X";
    case FieldKind::Amounts:
      return "NAME=" + joined(Names(field.headings.size(), "X"), ",");
    default:
      return "TEXT";
  }
}

/// As it would be typed, or else what leaving the flag out means. Empty if there is nothing to say.
std::string default_of(const Field& field) {
  if (field.kind == FieldKind::Flag) return {};
  // An empty box may show its unit, such as "per row", which is no default.
  if (is_empty(field.initial)) return field.unset.starts_with("per ") ? std::string() : field.unset;
  if (field.kind == FieldKind::Choice) return value_of<std::string>(field.initial);
  if (field.kind == FieldKind::Choices) return joined(value_of<Names>(field.initial), ",");
  return describe_value(field, field.initial);
}

std::string help_for(const Field& field) {
  const bool repeats =
      field.kind == FieldKind::Columns || field.kind == FieldKind::Levels || field.kind == FieldKind::Amounts;
  std::string help = field.help;
  if (field.headings.size() > 1) help += fmt::format(" The numbers are: {}.", joined(field.headings, ", "));
  if (repeats) help += " May be repeated.";
  if (const std::string initial = default_of(field); !initial.empty()) help += fmt::format(" Default: {}.", initial);
  return help;
}

/// From texts such as "Email=200,0.5", with a number for each of the field's headings.
Grid amounts_in(const Names& texts, const Field& field) {
  Grid grid;
  for (const std::string& text : texts) {
    const std::size_t sign = text.rfind('=');
    if (sign == std::string::npos) throw CLI::ConversionError(text, "--" + field.key);
    std::vector<double>& amounts = grid[text.substr(0, sign)];
    for (const std::string& number : CLI::detail::split(text.substr(sign + 1), ',')) {
      if (!CLI::detail::lexical_cast(number, amounts.emplace_back()))
        throw CLI::ConversionError(text, "--" + field.key);
    }
    amounts.resize(field.headings.size());
  }
  return grid;
}

CLI::Option* add_valued(CLI::App& command, const Field& field, Values& values) {
  const std::string flag = "--" + field.key;
  const auto store = [&values, key = field.key](const auto& value) { values[key] = value; };
  switch (field.kind) {
    case FieldKind::Integer:
    case FieldKind::Number:
      return command.add_option_function<double>(flag, store);
    case FieldKind::Choices:
      return command.add_option_function<Names>(flag, store)->allow_extra_args(false)->delimiter(',');
    case FieldKind::Columns:
    case FieldKind::Levels:
      return command.add_option_function<Names>(flag, store)->allow_extra_args(false);
    case FieldKind::Amounts:
      return command
          .add_option_function<Names>(flag, [store, field](const Names& texts) { store(amounts_in(texts, field)); })
          ->allow_extra_args(false);
    default:
      return command.add_option_function<std::string>(flag, store);
  }
}

}  // namespace

void add_fields(CLI::App& command, const std::vector<Field>& fields, const std::string& group, Values& values) {
  for (const Field& field : fields) {
    CLI::Option* option = nullptr;
    if (field.kind == FieldKind::Flag) {
      option =
          command.add_flag_function("--" + field.key, [&values, key = field.key](auto on) { values[key] = on > 0; });
    } else {
      option = add_valued(command, field, values)->option_text(placeholder(field));
    }
    option->description(help_for(field))
        ->group(group)
        ->required(field.required && !field.shown_when && is_empty(field.initial));
  }
}

}  // namespace assay::app
