#include "core/attribution/exports/exports.h"

#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::attribution {

Table export_table(const std::string& what, const Outcome& outcome, const Table& table, const View& view,
                   const Progress& progress) {
  if (what == channels_export) return credit_by_channel(outcome, view);
  if (what == journeys_export) return credit_by_journey(outcome, table, progress);
  refuse("Attribution has no export called {}. It has “{}” and “{}”.", in_quotes(what), channels_export,
         journeys_export);
}

}  // namespace assay::attribution
