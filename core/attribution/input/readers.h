#pragma once

#include "core/attribution/journeys/journeys.h"
#include "core/attribution/settings.h"
#include "core/table/table.h"

namespace assay::attribution {

/// From a row for each touch.
Journeys read_log(const Table& table, const Settings& settings, const Progress& progress);

/// From a row for each path, whether in one column or with a step in each.
Journeys read_path_table(const Table& table, const Settings& settings, const Progress& progress);

}  // namespace assay::attribution
