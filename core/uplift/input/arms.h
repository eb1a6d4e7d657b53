#pragma once

#include "core/uplift/input/experiment.h"

namespace assay::uplift {

/// Stands for a blank treatment where that is the control.
inline constexpr std::string_view blank_control = "(blank)";

/// The fewest independent rows or clusters in an arm.
inline constexpr std::size_t smallest_arm = 10;

struct Arms {
  Names names;
  std::vector<ArmIndex> of_row;
};

/// The arm of each of the `usable` rows. Values that differ only in case or surrounding spaces are one arm.
Arms read_arms(const Table& table, const Settings& settings, std::span<const Row> usable, Names& notes);

}  // namespace assay::uplift
