#pragma once

#include "core/uplift/outcome.h"
#include "core/uplift/settings.h"

namespace assay::uplift {

Outcome run(const Table& table, const Settings& settings, const Progress& progress = {});

}  // namespace assay::uplift
