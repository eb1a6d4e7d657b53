#pragma once

#include "core/survival/outcome.h"

namespace assay::survival {

Outcome run(const Table& table, const Settings& settings, const Progress& progress = {});

}  // namespace assay::survival
