#pragma once

#include <span>
#include <vector>

#include "core/uplift/decisions/targeting.h"

/// The best of several treatments for each person.
namespace assay::uplift {

/// The treatment whose predicted gain most exceeds its cost, or none if no treatment pays.
class ArmChooser {
 public:
  ArmChooser(const Outcome& outcome, const View& view);

  /// `score_of(i)` is the effect predicted for treatment i. No treatment is the index past the last.
  template <class ScoreOf>
  std::size_t choose(ScoreOf score_of) const {
    std::size_t best = costs_.size();
    double record = 0;
    for (std::size_t arm = 0; arm < costs_.size(); ++arm) {
      const double gain = value_ * score_of(arm) - costs_[arm];
      if (!(gain > record)) continue;
      record = gain;
      best = arm;
    }
    return best;
  }

 private:
  double value_;
  std::vector<double> costs_;
};

struct Allocation {
  std::vector<double> shares;     ///< of people, for each treatment
  std::vector<Estimate> effects;  ///< measured among those people
  Plan plan;
};

/// Chooses by out-of-sample scores, and measures the choice on the experiment.
Allocation allocate(const Outcome& outcome, const View& view);

}  // namespace assay::uplift
