#pragma once

#include "core/explore/pivot/settings.h"

namespace assay::explore {

struct PivotOutcome {
  Names rows;
  Names columns;
  Grain grain = Grain::Automatic;
  Sorting sorting = Sorting::Automatic;
  Shading shading = Shading::BySize;
  std::vector<CrossTab> tabs;  ///< one for each of the values, all with the same classes

  bool is_empty() const { return rows.empty() && columns.empty() && tabs.front().aggregate.column.empty(); }
};

/// The class of each row, given the first of the pivot's aggregates.
Crossing pivot_crossing(const Table& table, const PivotOutcome& pivot, const Aggregate& first);

PivotOutcome run_pivot(const Table& table, const PivotSettings& settings, const Progress& progress = {});

}  // namespace assay::explore
