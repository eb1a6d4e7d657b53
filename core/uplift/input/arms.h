#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/table/table.h"
#include "core/uplift/settings.h"

namespace assay::uplift {

/// The control is arm 0, and the treatments follow.
using ArmIndex = study::ArmCode;
inline constexpr ArmIndex control_arm = 0;
inline constexpr ArmIndex no_arm = 255;
inline constexpr std::size_t most_treatments = 20;

/// Stands for a blank treatment where that is the control.
inline constexpr std::string_view blank_control = "(blank)";

/// The fewest rows in an arm.
inline constexpr std::size_t smallest_arm = 10;

struct Arms {
  Names names;
  std::vector<ArmIndex> of_row;
  std::size_t treatments_in_table = 1;  ///< with those that were not chosen
};

/// The arm of each of the `usable` rows. Values that differ only in case or surrounding spaces are one arm.
Arms read_arms(const Table& table, const Settings& settings, std::span<const Row> usable, Names& notes);

}  // namespace assay::uplift
