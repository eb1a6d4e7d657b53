#pragma once

#include <span>
#include <string_view>

#include "core/evaluate/target.h"
#include "core/uplift/input/arms.h"

/// Reading the outcome's column, so that more of it is always better.
namespace assay::uplift {

/// "churn" and "Unsubscribed", but not "no churn" or "churn_prevented".
bool is_named_like_a_loss(std::string_view name);

/// The outcome of each row that is in an arm, where a blank counts as zero. Unless the settings say which of two
/// values is wanted, it is the one that means yes or else the rarer; for a loss such as churn, it is the other.
evaluate::Target read_measure(const Table& table, const Settings& settings, std::span<const ArmIndex> arms,
                              Names& notes);

}  // namespace assay::uplift
