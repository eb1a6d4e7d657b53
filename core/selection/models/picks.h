#pragma once

#include "core/selection/input/rules.h"
#include "core/selection/structure/near_copies.h"

namespace assay::selection {

/// A selection in the making, which starts with the pins. It admits no barred feature, and no near copy of a member.
class Picks {
 public:
  Picks(const Rules& rules, NearCopies& copies, std::size_t features)
      : limit_(rules.limit), copies_(&copies), shut_out_(features) {
    for (const Feature feature : rules.bars) shut_out_[feature] = true;
    for (const Feature feature : rules.pins) add(feature);
  }

  const Features& list() const { return list_; }
  bool full() const { return list_.size() >= limit_; }
  bool admits(Feature feature) const { return !shut_out_[feature]; }

  Features with(Feature feature) const {
    Features longer = list_;
    longer.push_back(feature);
    return longer;
  }

  void add(Feature feature) {
    list_.push_back(feature);
    shut_out_[feature] = true;
    for (const Feature copy : copies_->of(feature)) shut_out_[copy] = true;
  }

  /// Adds it if there is room, and it is admitted.
  void offer(Feature feature) {
    if (!full() && admits(feature)) add(feature);
  }

 private:
  std::size_t limit_;
  NearCopies* copies_;
  std::vector<bool> shut_out_;
  Features list_;
};

}  // namespace assay::selection
