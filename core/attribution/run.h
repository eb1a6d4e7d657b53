#pragma once

#include "core/attribution/outcome.h"
#include "core/attribution/settings.h"
#include "core/base/progress.h"
#include "core/table/table.h"

namespace assay::attribution {

Outcome run(const Table& table, const Settings& settings, const Progress& progress);

}  // namespace assay::attribution
