#pragma once

#include "core/selection/outcome.h"
#include "core/selection/settings.h"

namespace assay::selection {

Outcome run(const Table& table, const Settings& settings, const Progress& progress = {});

}  // namespace assay::selection
