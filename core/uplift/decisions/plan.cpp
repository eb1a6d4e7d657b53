#include "core/uplift/decisions/plan.h"

#include <algorithm>

namespace assay::uplift {
namespace {

Terms terms_of(const Outcome& outcome, const View& view) {
  Terms terms{.has_costs = true, .value = view.value};
  for (const ArmOutcome& arm : outcome.arms) {
    const auto own = view.arm_costs.find(arm.name);
    const bool has_own = own != view.arm_costs.end() && !own->second.empty() && own->second.front() > 0;
    terms.has_costs = terms.has_costs && (has_own || view.cost);
    terms.costs.push_back(has_own ? own->second.front() : view.cost.value_or(0));
  }
  if (!terms.has_costs) std::ranges::fill(terms.costs, 0);
  if (terms.has_costs && view.budget) terms.budget = *view.budget;
  return terms;
}

Plan selecting(Plan plan, Selection selection) {
  plan.selection = selection;
  return plan;
}

double net_value(const Plan& plan) { return plan.net().value; }

}  // namespace

Rows rows_covered(const Outcome& outcome, std::size_t arm) {
  const Population population = outcome.arms[arm].population();
  if (population == Population::Treated && !outcome.row_arms.empty()) {
    Rows rows = all_rows(outcome.row_arms.size());
    std::erase_if(rows, [&](Row row) { return outcome.row_arms[row] != arm + 1; });
    return rows;
  }
  if (population != Population::Everyone) return outcome.arms[arm].overlap->comparable;
  Rows rows;
  std::ranges::set_difference(all_rows(outcome.table_rows), outcome.unlisted, std::back_inserter(rows));
  return rows;
}

Planner::Planner(const Outcome& outcome, const View& view, std::optional<double> new_people)
    : outcome_(outcome),
      terms_(terms_of(outcome, view)),
      people_(new_people ? new_people : view.audience),
      kept_share_(1 - view.hold_out.value_or(0) / 100) {
  mixed_ = mixed_curve(outcome, terms_, std::max(audience_of(0), 1.0));
  for (std::size_t arm = 0; arm < outcome.arms.size(); ++arm)
    simple_.push_back(at_random(arm, affordable_percent(arm)));
  choose();
  plan_ = view.cut_off ? along(best_.arm, std::min(*view.cut_off, affordable_percent(best_.arm))) : best_;
}

double Planner::audience_of(std::size_t index) const {
  const ArmOutcome& arm = outcome_.arms[index];
  auto people = static_cast<double>(outcome_.table_rows - outcome_.unlisted.size());
  if (arm.population() == Population::Treated) people = arm.raw.treated;
  if (arm.population() == Population::Overlap) people = static_cast<double>(arm.overlap->comparable.size());
  return std::round(kept_share_ * people_.value_or(people));
}

double Planner::affordable_percent(std::optional<std::size_t> arm) const {
  if (!arm) return mixed_->affordable_percent;
  const double audience = audience_of(*arm);
  if (terms_.affords(audience * terms_.costs[*arm])) return 100;
  const double nearest = std::round(terms_.budget / terms_.costs[*arm]);
  return 100 * (terms_.affords(nearest * terms_.costs[*arm]) ? nearest : nearest - 1) / audience;
}

/// The effect on the treated comes with a ranking of other people: those who could have been in either arm.
bool Planner::can_target(std::size_t arm) const {
  return outcome_.arms[arm].targeting_helps() && outcome_.arms[arm].population() != Population::Treated;
}

/// The gain is that of random choice at the scorecard's effects, plus the ranking's lead.
Plan Planner::completed(Plan plan) const {
  plan.people = std::round(plan.audience * plan.percent / 100);
  const double lead_margin = z_95_among(outcome_.arms.size()) * std::sqrt(plan.lead.variance);
  double gain = plan.lead.value;
  double below = lead_margin;
  double above = lead_margin;
  double spend = 0;
  for (std::size_t arm = 0; arm < plan.shares.size(); ++arm) {
    if (plan.shares[arm] == 0) continue;
    const Estimate effect = best_estimate(outcome_, arm);
    gain += plan.shares[arm] * effect.value;
    below = std::hypot(below, plan.shares[arm] * (effect.value - effect.low));
    above = std::hypot(above, plan.shares[arm] * (effect.high - effect.value));
    spend += plan.shares[arm] * terms_.costs[arm];
  }
  // Whole people, of whom there may be none.
  const double scale = plan.people > 0 ? 100 * plan.people / plan.percent : 0;
  plan.spend = std::min(scale * spend, terms_.budget);
  plan.extra = scale > 0 ? Estimate{scale * gain, scale * (gain - below), scale * (gain + above)} : Estimate{0};
  if (terms_.is_priced()) {
    plan.profit = {terms_.net(plan.extra.value, plan.spend), terms_.net(plan.extra.low, plan.spend),
                   terms_.net(plan.extra.high, plan.spend)};
  }
  return plan;
}

Plan Planner::at_random(std::size_t arm, double percent) const {
  Plan plan{.arm = arm, .audience = audience_of(arm), .percent = percent};
  plan.shares.resize(outcome_.arms.size());
  plan.shares[arm] = percent / 100;
  return completed(std::move(plan));
}

Plan Planner::along(std::optional<std::size_t> arm, double percent) const {
  if (!arm) {
    const MixedPoint point = mixed_->at(percent);
    return completed({arm, Selection::Top, audience_of(0), percent, point.shares, point.lead});
  }
  Plan plan = at_random(*arm, percent);
  if (!can_target(*arm) || percent == 100) return plan;
  plan.lead = lead_at(*outcome_.arms[*arm].assessment, percent);
  return completed(selecting(std::move(plan), Selection::Top));
}

Plan Planner::peak_plan(std::size_t arm) const {
  const double price = terms_.is_priced() ? terms_.costs[arm] / std::max(*terms_.value, 1e-100) : 0;
  const Peak peak =
      peak_of(*outcome_.arms[arm].assessment, best_estimate(outcome_, arm).value - price, affordable_percent(arm));
  Plan plan = along(arm, peak.percent);
  plan.lead.value -= peak.luck;
  return completed(std::move(plan));
}

/// The highest of many noisy estimates flatters. So the plan that the model itself points to stands, unless another is
/// ahead by more than its own standard error.
std::optional<Plan> Planner::targeted_plan() const {
  std::optional<Plan> best;
  double record = 0;
  const auto consider = [&](const Plan& plan, bool is_favourite) {
    const double handicap = is_favourite ? 0 : terms_.net(plan.audience * std::sqrt(plan.lead.variance), 0);
    if (best && !(net_value(plan) - handicap > record)) return;
    record = net_value(plan) - handicap;
    best = plan;
  };
  const auto paying = [&](std::optional<std::size_t> arm, double percent) {
    return selecting(along(arm, std::min(percent, affordable_percent(arm))), Selection::Paying);
  };
  if (mixed_) consider(paying(std::nullopt, mixed_->paying_percent), true);
  for (std::size_t arm = 0; arm < outcome_.arms.size(); ++arm) {
    if (!can_target(arm)) continue;
    const std::optional<double> percent = percent_that_pays(outcome_, terms_, arm);
    if (percent) consider(paying(arm, *percent), !mixed_);
    consider(peak_plan(arm), !mixed_ && !percent);
  }
  return best;
}

bool Planner::is_clearly_ahead(const Plan& plan) const {
  // What both give the same treatment cancels.
  double margin = plan.audience * z_95_among(outcome_.arms.size()) * std::sqrt(plan.lead.variance);
  for (std::size_t arm = 0; arm < plan.shares.size(); ++arm) {
    const double more = plan.audience * plan.shares[arm] - rival_.audience * rival_.shares[arm];
    margin = std::hypot(margin, more * margin_of(best_estimate(outcome_, arm)));
  }
  return net_value(plan) - net_value(rival_) > terms_.net(margin, 0);
}

/// A lucky lead is no reason to withhold a treatment that saves nothing, or to act where the model itself sees no
/// profit.
bool Planner::needs_proof(const Plan& plan) const {
  if (rival_.people == 0) return !terms_.is_priced() || plan.selection != Selection::Paying;
  return rival_.percent == 100 && (!terms_.is_priced() || rival_.spend == 0);
}

void Planner::choose() {
  const Plan& best_simple = *std::ranges::max_element(simple_, {}, net_value);
  rival_ = net_value(best_simple) > 0 ? best_simple : at_random(*best_simple.arm, 0);
  best_ = rival_;
  constexpr double rounding = 1 + 1e-9;
  if (const std::optional<Plan> plan = targeted_plan(); plan && net_value(*plan) > rounding * net_value(rival_)) {
    if (needs_proof(*plan) && !is_clearly_ahead(*plan)) {
      contender_ = plan;
    } else {
      best_ = *plan;
    }
  }
  if (best_.people > 0) {
    contender_.reset();
  } else if (contender_) {
    best_ = along(contender_->arm, 0);
  } else if (best_simple.net().high > 0) {
    contender_ = best_simple;
  }
}

}  // namespace assay::uplift
