#pragma once

#include <string>
#include <string_view>

#include "core/attribution/outcome.h"
#include "core/attribution/view.h"
#include "core/table/table.h"

namespace assay::attribution {

inline constexpr std::string_view channels_export = "channels";
inline constexpr std::string_view journeys_export = "journeys";

inline constexpr std::string_view plan_export = "plan";
inline constexpr std::string_view parts_export = "parts";

Table export_table(const std::string& what, const Outcome& outcome, const Table& table, const View& view,
                   const Progress& progress);

/// A row for each model and channel, with the baseline and the unattributed, so that each model's rows add up.
Table credit_by_channel(const Outcome& outcome, const View& view);

/// A row for each paid channel. Refuses where there is no budget.
Table budget_table(const Outcome& outcome, const View& view);

/// A row for each period, segment and channel, and a column for each model.
Table credit_by_part(const Outcome& outcome, const View& view);

/// A row for each channel of each converting journey, and a column for each model. Builds the journeys again.
Table credit_by_journey(const Outcome& outcome, const Table& table, const Progress& progress);

}  // namespace assay::attribution
