#pragma once

#include <string>
#include <vector>

#include "core/base/statistics.h"
#include "core/base/values.h"

namespace assay::attribution {

/// How far some users got.
struct FunnelGroup {
  std::string name;
  std::vector<double> users;        ///< by step
  std::vector<double> median_days;  ///< by step: since the step before, and blank for the first
};

/// Steps that a user takes in order. Empty unless one was asked for.
struct Funnel {
  Names steps;
  FunnelGroup everyone;
  std::vector<FunnelGroup> by_channel;  ///< of each user's first touch; the largest first
  std::vector<FunnelGroup> by_segment;
  /// By step and channel. Each user who reached the step is shared equally among the channels met until then.
  std::vector<std::vector<double>> credit;
};

}  // namespace assay::attribution
