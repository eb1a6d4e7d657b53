#pragma once

#include "core/forecast/outcome.h"

namespace assay::forecast {

Outcome run(const Table& table, const Settings& settings, const Progress& progress = {});

}  // namespace assay::forecast
