#include "core/analysis/analysis.h"

#include "core/base/refusal.h"

namespace assay {

Scores Result::score(const Table& /*rows*/, const ScoreRequest& /*request*/, const Progress& /*progress*/) const {
  refuse("This analysis has no model that can score rows.");
}

std::vector<Field> AnalysisKind::applicable_settings(const Names& filled_roles) const {
  std::vector<Field> fields = settings;
  for (const InputRole& role : inputs) {
    if (!contains(filled_roles, role.key)) continue;
    std::erase_if(fields, [&](const Field& field) { return contains(role.replaces, field.key); });
  }
  return fields;
}

ResultPointer run_analysis(const AnalysisKind& kind, const Table& table, const Values& settings,
                           const Progress& progress, const Outputs& others) {
  Names filled;
  for (const InputRole& role : kind.inputs) {
    if (others.contains(role.key)) {
      filled.push_back(role.key);
    } else if (role.key == table_role) {
      if (role.required && table.rows() == 0) refuse("The table has no rows.");
    } else if (role.required) {
      refuse("“{}” is not set. {}", role.label, role.help);
    }
  }
  for (const Field& field : kind.applicable_settings(filled)) {
    if (!is_shown(field, kind.settings, settings)) continue;
    const Value& value = current_value(field, settings);
    check_value(field, value);
    if (is_empty(value)) {
      if (field.required) refuse_setting(field.key, "“{}” is not set. {}", field.label, field.help);
    } else if (field.kind == FieldKind::Column) {
      table.column(std::get<std::string>(value), field.key);
    } else if (field.kind == FieldKind::Columns) {
      for (const std::string& name : std::get<Names>(value)) table.column(name, field.key);
    }
  }
  return kind.run(table, others, settings, progress);
}

Field seed_field() {
  return {.key = "seed",
          .label = "Random seed",
          .help = "Fixes every random choice, such as the folds. The same seed gives the same result.",
          .kind = FieldKind::Integer,
          .advanced = true};
}

}  // namespace assay
