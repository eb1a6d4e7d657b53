#include "core/uplift/decisions/allocation.h"

#include <algorithm>

namespace assay::uplift {

ArmChooser::ArmChooser(const Outcome& outcome, const View& view) : value_(view.value) {
  for (const ArmOutcome& arm : outcome.arms) costs_.push_back(economics_of(outcome, arm, view).cost.value_or(0));
}

Allocation allocate(const Outcome& outcome, const View& view) {
  const ArmChooser chooser(outcome, view);
  std::vector<Places> chosen(outcome.arms.size());
  std::vector<double> counts(outcome.arms.size() + 1);
  double counted_rows = 0;
  for (std::size_t index = 0; index < outcome.arms.size(); ++index) {
    const Sample& audit = outcome.arms[index].audit;
    for (std::uint32_t place = 0; place < audit.size(); ++place) {
      const std::size_t best =
          chooser.choose([&](std::size_t arm) { return outcome.arms[arm].scores[audit.rows[place]]; });
      if (best == index) chosen[index].push_back(place);
      ++counts[best];
      ++counted_rows;
    }
  }

  Allocation allocation;
  const double everyone = view.audience.value_or(outcome.rows);
  double extra = 0;
  double variance = 0;
  for (std::size_t index = 0; index < outcome.arms.size(); ++index) {
    const ArmOutcome& arm = outcome.arms[index];
    const Estimate effect = effect_among(arm.audit, chosen[index]).effect;
    allocation.shares.push_back(counts[index] / counted_rows);
    allocation.effects.push_back(effect);
    const double people = everyone * allocation.shares.back();
    allocation.plan.percent += 100 * allocation.shares.back();
    allocation.plan.people += people;
    allocation.plan.spend += people * economics_of(outcome, arm, view).cost.value_or(0);
    if (is_blank(effect.low)) continue;
    // No one is in two groups, so their errors are independent.
    extra += people * effect.value;
    variance += std::pow(people * arm.assessment->best().widening * (effect.high - effect.low) / (2 * z_95), 2);
  }
  allocation.plan.extra = normal_interval(extra, std::sqrt(variance));
  allocation.plan.profit =
      normal_interval(view.value * extra - allocation.plan.spend, view.value * std::sqrt(variance));
  return allocation;
}

}  // namespace assay::uplift
