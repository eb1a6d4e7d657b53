#pragma once

#include <string>
#include <vector>

#include "core/attribution/journeys/profile.h"

namespace assay::attribution {

/// Which journeys to explore, and from which end.
struct Branch {
  std::vector<Channel> touches;  ///< the first that they have, or backwards the last
  bool converters_only = false;
  bool backwards = false;

  /// "Search > Email", or backwards "Email < Search".
  std::string in_words(const Names& channels) const;

  /// Sets the touches from such words, as far as they name channels.
  void read(std::string_view words, const Names& channels);
};

/// Where the journeys of a branch go.
struct BranchFlows {
  JourneyTotals total;
  JourneyTotals ending;      ///< those that have no further touch
  TotalsList next;           ///< by the channel of the next touch
  std::vector<Moves> steps;  ///< out of each touch, from the branch's last one on
};

BranchFlows follow(const Branch& branch, const Profile& profile, std::size_t steps);

}  // namespace assay::attribution
