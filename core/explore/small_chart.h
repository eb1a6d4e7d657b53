#pragma once

#include "core/analysis/figure.h"
#include "core/explore/chart/outcome.h"

/// Charts that Assay chooses by itself, for a column's profile and for the overview.
namespace assay::explore {

/// The column's distribution, or with `outcome`, how that varies along it. Never a scatter.
ChartOutcome small_chart(const Table& table, const std::string& column, const std::string& outcome, int most_bars,
                         const Progress& progress = {});

/// For a narrow card, whose title names the column.
Figure small_figure(const ChartOutcome& chart, std::string id);

}  // namespace assay::explore
