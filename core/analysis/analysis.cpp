#include "core/analysis/analysis.h"

#include "core/base/refusal.h"

namespace assay {

Scores Result::score(const Table& /*rows*/, bool /*contributions*/, const Progress& /*progress*/) const {
  refuse("This analysis has no model that can score rows.");
}

ResultPointer run_analysis(const AnalysisKind& kind, const Table& table, const Values& settings,
                           const Progress& progress) {
  if (table.rows() == 0) refuse("The table has no rows.");
  for (const Field& field : kind.settings) {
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
  return kind.run(table, settings, progress);
}

Field seed_field() {
  return {.key = "seed",
          .label = "Random seed",
          .help = "Fixes every random choice, such as the folds. The same seed gives the same result.",
          .kind = FieldKind::Integer,
          .advanced = true};
}

}  // namespace assay
