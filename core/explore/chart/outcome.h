#pragma once

#include "core/explore/chart/plan.h"

namespace assay::explore {

/// Aggregates only. A scatter's dots are read from the table when it is drawn.
struct ChartOutcome {
  ChartPlan plan;
  CrossTab tab;
  Estimate correlation;  ///< of a scatter's two axes
  Names notes;
};

/// The class of each row. The same table and plan always give the same ones.
Crossing chart_crossing(const Table& table, const ChartPlan& plan);

ChartOutcome run_chart(const Table& table, const ChartPlan& plan, const People& people, const Progress& progress = {});

}  // namespace assay::explore
