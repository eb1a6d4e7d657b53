#pragma once

#include <optional>

#include "core/attribution/decisions/budget.h"
#include "core/attribution/decisions/calibration.h"

namespace assay::attribution {

/// The channel whose lift test is worth the most. With a budget in money, that is where doubt about whether the channel
/// pays puts the most at stake; otherwise, where the most credit is in doubt. Direct visits cannot be held back.
std::optional<std::size_t> most_worth_testing(const Outcome& outcome, const ModelCredit& model,
                                              const std::optional<Calibration>& calibration,
                                              const std::optional<Budget>& budget);

}  // namespace assay::attribution
