#pragma once

#include "core/attribution/journeys/journeys.h"
#include "core/attribution/models/credit.h"
#include "core/attribution/settings.h"

/// The models that divide each journey's credit by a fixed rule.
namespace assay::attribution {

class Rules {
 public:
  /// Refuses a direct channel that does not exist.
  Rules(const Names& channels, const Settings& settings);

  /// The channels that “last non-direct” passes over.
  const std::vector<bool>& direct() const { return direct_; }

  /// Fills `shares` with each touch's share, which add up to 1. Only time decay reads the `ages`.
  void split(Model rule, Path path, std::span<const float> ages, std::vector<double>& shares) const;

  Credit credit(Model rule, const Journeys& journeys, const Progress& progress) const;

 private:
  std::vector<bool> direct_;
  double half_life_;
};

/// Two rules on pooled paths, for resamples.
Credit last_touch_credit(const Sequences& paths, std::span<const JourneyTotals> tallies, std::size_t channel_count);
Credit equal_credit(const Sequences& paths, std::span<const JourneyTotals> tallies, std::size_t channel_count);

}  // namespace assay::attribution
