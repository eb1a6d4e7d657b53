#include "core/uplift/decisions/allocation.h"

#include <algorithm>
#include <cmath>

namespace assay::uplift {
namespace {

/// The choice for every row of each treatment's audit, one audit after another.
std::vector<std::uint8_t> choices_in_audits(const Outcome& outcome, const Terms& terms) {
  Rows rows;
  for (const ArmOutcome& arm : outcome.arms) append(rows, arm.audit.rows);
  return choose_arms(terms, rows.size(), [&](std::size_t person, std::span<double> effects) {
    for (std::size_t arm = 0; arm < effects.size(); ++arm) effects[arm] = outcome.arms[arm].scores[rows[person]];
  });
}

}  // namespace

Terms terms_of(const Outcome& outcome, const View& view) {
  Terms terms{.value = view.value};
  for (const ArmOutcome& arm : outcome.arms) terms.costs.push_back(economics_of(outcome, arm, view).cost.value_or(0));
  if (const double people = audience_of(outcome, view); view.budget && people > 0)
    terms.budget_per_person = *view.budget / people;
  return terms;
}

Allocation allocate(const Outcome& outcome, const View& view) {
  const Terms terms = terms_of(outcome, view);
  const std::vector<std::uint8_t> choices = choices_in_audits(outcome, terms);
  Allocation allocation;
  Plan& plan = allocation.plan;
  double extra = 0;
  double variance = 0;
  auto choice = choices.begin();
  for (std::size_t index = 0; index < outcome.arms.size(); ++index) {
    const ArmOutcome& arm = outcome.arms[index];
    Places chosen;
    for (std::uint32_t place = 0; place < arm.audit.size(); ++place, ++choice) {
      if (*choice == index) chosen.push_back(place);
    }
    const Estimate effect = effect_among(arm.audit, chosen).effect;
    const double share = static_cast<double>(std::ranges::count(choices, index)) / static_cast<double>(choices.size());
    const double people = audience_of(outcome, view) * share;
    allocation.shares.push_back(share);
    allocation.effects.push_back(effect);
    plan.percent += 100 * share;
    plan.people += people;
    plan.spend += people * terms.costs[index];
    if (is_blank(effect.low)) continue;
    // No one is in two groups, so their errors are independent.
    extra += people * effect.value;
    variance += std::pow(people * arm.assessment->best().inflation * (effect.high - effect.low) / (2 * z_95), 2);
  }
  plan.extra = normal_interval(extra, std::sqrt(variance));
  plan.profit = normal_interval(view.value * extra - plan.spend, view.value * std::sqrt(variance));
  return allocation;
}

}  // namespace assay::uplift
