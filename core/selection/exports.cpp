#include "core/selection/exports.h"

#include <set>

#include "core/analysis/exporting.h"

namespace assay::selection {

Table export_table(const std::string& what, const Outcome& outcome, const Table& table, const View& view) {
  if (what != reduced_export) refuse_unknown_export(what);
  std::set<std::string> wanted = {value_of<std::string>(outcome.settings, "target"), outcome.screening.fold_by};
  for (const Feature feature : outcome.kept(view.size)) wanted.insert(outcome.name(feature));
  for (const auto& [name, reason] : outcome.screening.left_out) {
    using enum study::Exclusion;
    if (reason == Identifier || reason == Counter || reason == UnitId) wanted.insert(name);
  }
  std::vector<Column> columns = table.columns();
  std::erase_if(columns, [&](const Column& column) { return !wanted.contains(column.name()); });
  return Table(std::move(columns));
}

}  // namespace assay::selection
