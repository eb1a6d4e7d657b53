#pragma once

#include "core/forecast/outcome.h"

namespace assay::forecast {

std::vector<Outlook> series_outlooks(const Panel& panel, const Backtests& backtests);

/// Nothing for a single series.
std::vector<Outlook> total_outlooks(const Panel& panel, const Backtests& backtests);

/// The series that run to the end of the past.
Rows current_series(const Panel& panel);

/// The sum of those members, or their average, with gaps filled so that it does not dip at them.
History combined_history(const Panel& panel, std::span<const Row> members);

}  // namespace assay::forecast
