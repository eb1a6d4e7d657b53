#include "core/prepare/lineage.h"

#include <map>

#include "core/prepare/step_kind.h"

namespace assay {

Table with_origins(const Dataset& dataset) {
  if (dataset.steps.empty()) return dataset.table;
  std::map<std::string, Names> origins;
  const auto origins_of = [&](const std::string& name) { return origins.contains(name) ? origins[name] : Names{name}; };
  // On no rows, the steps say at no cost what they make each column from.
  Table shape = dataset.source.table.take({});
  for (std::size_t i = 0; i < dataset.steps.size(); ++i) {
    const Step& step = dataset.steps[i];
    StepOutcome outcome = apply_numbered_step({.table = shape, .step = step, .scoring = true}, i + 1);
    // A joined column is looked up by its key, and a total sums other rows: neither is a formula of what it needs.
    const bool is_formula = step.others.empty() && outcome.row_effect == RowEffect::None;
    std::map<std::string, Names> made;
    for (const auto& [name, inputs] : outcome.made_from) {
      Names& own = made[name];
      const auto stated = outcome.restates.find(name);
      const Names& restated = stated != outcome.restates.end() ? stated->second : is_formula ? inputs : Names();
      for (const std::string& input : restated) append(own, origins_of(input));
      if (own.empty()) own = {name};
      std::ranges::sort(own);
      own.erase(std::unique(own.begin(), own.end()), own.end());
    }
    for (auto& [name, own] : made) origins[name] = std::move(own);
    shape = std::move(outcome.table);
  }
  std::vector<Column> columns;
  for (const Column& column : dataset.table.columns())
    columns.push_back(column.with_origins(origins_of(column.name())));
  return Table(std::move(columns));
}

}  // namespace assay
