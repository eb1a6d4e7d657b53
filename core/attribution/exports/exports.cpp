#include "core/attribution/exports/exports.h"

#include "core/analysis/exporting.h"

namespace assay::attribution {

Table export_table(const std::string& what, const Outcome& outcome, const Table& table, const View& view,
                   const Progress& progress) {
  if (what == channels_export) return credit_by_channel(outcome, view);
  if (what == plan_export) return budget_table(outcome, view);
  if (what == parts_export) return credit_by_part(outcome, view);
  if (what == journeys_export) return credit_by_journey(outcome, table, progress);
  refuse_unknown_export(what);
}

}  // namespace assay::attribution
