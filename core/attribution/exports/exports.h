#pragma once

#include "core/attribution/outcome.h"
#include "core/attribution/view.h"

namespace assay::attribution {

inline constexpr auto baseline_name = "(baseline)";
inline constexpr auto unattributed_name = "(unattributed)";

/// A row for each model and channel, with the baseline and the unattributed, so that each model's rows add up.
Table credit_by_channel(const Outcome& outcome, const View& view);

/// A row for each channel of each converting journey, and a column for each model. Builds the journeys again.
Table credit_by_journey(const Outcome& outcome, const Table& table, const Progress& progress);

}  // namespace assay::attribution
