#pragma once

#include <span>
#include <vector>

#include "core/uplift/decisions/decision.h"
#include "core/uplift/outcome.h"
#include "core/uplift/view.h"

/// What the view asks of a result: one treatment's decision, or the best of several treatments for each person.
namespace assay::uplift {

/// The one that the view names, or else the one in which targeting does most.
const ArmOutcome& shown_arm(const Outcome& outcome, const View& view);

Economics economics_of(const Outcome& outcome, const ArmOutcome& arm, const View& view);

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
