#pragma once

#include "core/boosting/outcome.h"
#include "core/boosting/settings.h"

namespace assay::boosting {

Outcome run(const Table& table, const Settings& settings, const Progress& progress);

}  // namespace assay::boosting
