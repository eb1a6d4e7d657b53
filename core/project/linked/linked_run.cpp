#include "core/project/linked/linked_run.h"

#include "core/base/text.h"
#include "core/base/version.h"
#include "core/base/wording.h"
#include "core/prepare/lineage.h"
#include "core/prepare/linked_data.h"
#include "core/project/linked/cross_tabs.h"
#include "core/project/linked/journeys.h"
#include "core/project/linked/model_sample.h"

namespace assay::linked {
namespace {

Computed run_on_rows(const RunRequest& request, const Table& rows, const Values& settings) {
  Dataset data = request.data;
  data.table = rows;
  return {run_analysis(request.kind, with_origins(data), settings, request.progress.part(0.1, 1), request.others),
          rows};
}

Computed run_on_sample(const RunRequest& request) {
  ModelSample sample = draw_model_sample(request);
  Computed computed = run_on_rows(request, sample.table, changed(request.settings, sample.settings));
  computed.notes = std::move(sample.notes);
  computed.is_sample = true;
  return computed;
}

/// Those that estimate rates and effects. The others count or add up rows, which a sample would get wrong.
bool can_use_sample(const AnalysisKind& kind) { return is_one_of(kind.key, {"select", "boost", "uplift", "survive"}); }

Computed computed_for(const RunRequest& request) {
  const ServerLink& link = request.link;
  const bool tabulates = is_one_of(request.kind.key, {"chart", "pivot"});
  if (tabulates && link.steps_here == 0) {
    if (std::optional<Computed> counted_there = tabulate_on_server(request)) return *std::move(counted_there);
  }
  const bool estimates = can_use_sample(request.kind) || (tabulates && link.steps_here == 0);  // a median, or a scatter
  const bool is_large = (link.sample > 0 || !is_worth_fetching(link)) && link.rows > model_sample_rows(link);
  if (estimates && is_large) return run_on_sample(request);
  Names notes;
  if (request.kind.key == "attribute" && link.steps_here == 0) {
    try {
      return attribute_on_server(request);
    } catch (const NeedsRows& need) {
      notes.push_back(fmt::format("The journeys are built here, because {}.", need.reason));
    }
  }
  Computed computed = run_on_rows(request, all_rows_of(request.data, request.progress.part(0, 0.1)), request.settings);
  computed.notes = std::move(notes);
  computed.notes.push_back(fmt::format("All {} were fetched from the server.", counted(computed.table.rows(), "row")));
  return computed;
}

}  // namespace

Run run_linked(const RunRequest& request) {
  Computed computed = computed_for(request);
  Dataset data = request.data;
  data.table = std::move(computed.table);
  data.link = request.link;
  data.link->is_sample = computed.is_sample;
  append(data.notes, computed.notes);
  return {settings_in_force(request.kind.settings, request.settings), std::move(data), std::move(computed.result),
          std::string(version()), request.others};
}

}  // namespace assay::linked
