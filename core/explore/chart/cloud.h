#pragma once

#include "core/analysis/figure.h"
#include "core/explore/chart/outcome.h"

namespace assay::explore {

/// For each panel, a dot for each row of a sample, and the smoothers. A table without its rows gives only those.
std::vector<CloudPlot> scatter_plots(const ChartOutcome& outcome, const Table& table);

/// Every row of the panel that could be drawn, sampled or not.
RowPlaces scatter_places(const ChartOutcome& outcome, const Table& table, std::size_t panel);

}  // namespace assay::explore
