#pragma once

#include "core/attribution/judging/held_out.h"

namespace assay::attribution {

struct OrderChoice {
  int order = 1;
  std::vector<Skill> skills;  ///< from order 1 up
};

/// Tries orders 1 to `highest` on held-out journeys, and picks the lowest that is not clearly worse than the best.
/// They predict conversion, or the paths themselves where every journey converted.
OrderChoice choose_order(const Journeys& journeys, const HeldOut& held_out, int highest, const Progress& progress);

/// Whether a chain of this order can be solved and resampled in seconds. Its cost is its states times the channels.
bool is_affordable(const Journeys& journeys, int order, const Progress& progress);

}  // namespace assay::attribution
