#pragma once

#include <cstdint>
#include <vector>

#include "core/table/column.h"

namespace assay::survival {

enum class Status : std::uint8_t { StillThere, Gone, Unknown };

/// An event column, as it was understood.
struct Events {
  std::vector<Status> statuses;  ///< for each row
  Names gone_values;             ///< both are empty where a filled cell is the event
  Names staying_values;
};

/// `happened` names the values that mean gone. Without it they are found from their words, or else asked for.
Events read_events(const Column& column, const Names& happened);

}  // namespace assay::survival
