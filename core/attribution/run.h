#pragma once

#include "core/analysis/analysis.h"
#include "core/attribution/outcome.h"
#include "core/attribution/settings.h"
#include "core/base/progress.h"
#include "core/table/table.h"

namespace assay::attribution {

inline constexpr auto spend_role = "spend";
inline constexpr auto tests_role = "tests";
inline constexpr auto experiment_role = "experiment";

/// `others` may fill those three roles.
Outcome run(const Table& table, const Settings& settings, const Progress& progress, const Outputs& others = {});

}  // namespace assay::attribution
