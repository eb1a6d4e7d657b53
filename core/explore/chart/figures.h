#pragma once

#include "core/analysis/figure.h"
#include "core/explore/chart/outcome.h"

namespace assay::explore {

/// "Sum of Total by month and Country".
std::string chart_title(const ChartOutcome& outcome);

/// One for each panel. Only a scatter reads the table.
std::vector<Figure> chart_figures(const ChartOutcome& outcome, const Table& table);

RowPlaces chart_places(const ChartOutcome& outcome, const Table& table, std::size_t panel = 0);

/// The id of a panel's figure.
std::string panel_id(std::size_t panel);

/// The rows of leftover classes, which have no place on an axis of numbers or dates.
std::size_t rows_off_the_axis(const ChartOutcome& outcome);

}  // namespace assay::explore
