#pragma once

#include "core/attribution/journeys/journeys.h"
#include "core/attribution/settings.h"
#include "core/table/table.h"

namespace assay::attribution {

/// Builds the journeys of a table of any shape. Refuses a missing role, and asks what only the user can know.
Journeys read_journeys(const Table& table, const Settings& settings, const Progress& progress);

}  // namespace assay::attribution
