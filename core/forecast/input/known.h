#pragma once

#include "core/forecast/settings.h"
#include "core/table/table.h"

namespace assay::forecast {

/// As numbers: a category gives a column of ones and zeros for each value but its commonest. Unless the settings name
/// them, they are the columns that are filled in the `future` rows and change within a series.
std::vector<Column> known_inputs(const Table& table, const Settings& settings, const Rows& future,
                                 std::span<const Code> series_of_row);

}  // namespace assay::forecast
