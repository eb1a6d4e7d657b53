#pragma once

#include <span>
#include <vector>

#include "core/attribution/models/response.h"
#include "core/attribution/models/rules.h"
#include "core/attribution/outcome.h"

namespace assay::attribution {

/// How each model of an outcome divides any one journey that converted.
class JourneyShares {
 public:
  JourneyShares(const Outcome& outcome, const Journeys& journeys, const Settings& settings, const Progress& progress);

  /// The distinct channels of a path that converted, in ascending order.
  Path channels_of(std::size_t path) const { return design_.channels_of(set_of_[path]); }

  /// A share for each of those channels; what is left is the baseline's. Valid until the next call.
  std::span<const double> of(Model model, Measure measure, std::size_t path, std::span<const float> ages);

 private:
  const Journeys& journeys_;
  Rules rules_;
  SetTerms design_;
  std::vector<std::uint32_t> set_of_;  ///< by path
  std::vector<double> shapley_;
  ByMeasure<std::vector<double>> markov_;
  std::vector<double> by_touch_;
  std::vector<double> by_channel_;
};

}  // namespace assay::attribution
