#include "core/uplift/decisions/targeting.h"

#include <algorithm>

namespace assay::uplift {

const ArmOutcome& shown_arm(const Outcome& outcome, const View& view) {
  const auto named = std::ranges::find(outcome.arms, view.arm, &ArmOutcome::name);
  if (named != outcome.arms.end()) return *named;
  return *std::ranges::max_element(outcome.arms, {}, [](const ArmOutcome& arm) {
    return arm.targeting_helps() ? arm.assessment->best().qini.low : 0;
  });
}

Economics economics_of(const Outcome& outcome, const ArmOutcome& arm, const View& view) {
  Economics economics{audience_of(outcome, view), view.value, view.cost, view.budget};
  if (!view.audience && arm.population() != Population::Everyone)
    economics.people = static_cast<double>(arm.overlap->comparable.size());
  const auto own = view.arm_costs.find(arm.name);
  if (own != view.arm_costs.end() && !own->second.empty() && own->second.front() > 0)
    economics.cost = own->second.front();
  return economics;
}

Targeting targeting_of(const Outcome& outcome, const ArmOutcome& arm, const View& view) {
  const Economics economics = economics_of(outcome, arm, view);
  const Decision decision(*arm.assessment, economics);
  return {economics, decision, view.cut_off ? decision.targeted(*view.cut_off) : decision.best()};
}

}  // namespace assay::uplift
