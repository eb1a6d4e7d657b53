#include "core/uplift/decisions/action_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/exporting.h"
#include "core/base/wording.h"
#include "core/learn/sampling.h"

namespace assay::uplift {
namespace {

/// An unproven ranking costs nothing to follow, unless it was measured to do worse than chance.
bool draws_lots(const Outcome& outcome, const Plan& plan) {
  if (plan.selection != Selection::Any || plan.people == 0 || plan.percent == 100) return false;
  const ArmOutcome& arm = outcome.arms[*plan.arm];
  return arm.assessment && (arm.targeting_helps() || arm.assessment->best().qini.high < 0);
}

/// By rank from 0: one at random from each stretch of the ranking, so that they are like those treated.
std::vector<bool> held_out_ranks(std::size_t people, const Plan& plan) {
  constexpr std::uint64_t stream = 0x686f'6c64;
  const std::size_t held = people - std::min(people, static_cast<std::size_t>(plan.audience));
  std::vector<bool> is_held(people);
  for (const Row rank : learn::spread_sample(all_rows(people), held, Random(default_seed, stream)))
    is_held[rank] = true;
  return is_held;
}

/// Tied people share the best of their places.
std::vector<double> ranks_in(const Order& order) {
  std::vector<double> ranks(order.places.size());
  for (std::uint32_t start = 0; const std::uint32_t end : order.run_ends) {
    for (std::uint32_t rank = start; rank < end; ++rank) ranks[order.places[rank]] = start + 1;
    start = end;
  }
  return ranks;
}

/// What the plan was measured to gain, over what the model predicted for it on the experiment's own rows.
double measured_over_predicted(const Outcome& outcome, const Planner& planner, const Progress& progress) {
  const Plan& plan = planner.plan();
  if (outcome.arms.front().scores.empty()) return 1;
  Rows rows = rows_covered(outcome, plan.arm.value_or(0));
  std::erase_if(rows, [&](Row row) { return is_blank(outcome.arms.front().scores[row]); });
  const Effects effects = tested_effects(outcome, rows);
  Terms terms = planner.terms();
  terms.budget *= static_cast<double>(rows.size()) / plan.audience;
  const Priority priority = prioritise(effects, terms, plan.arm, progress);
  const auto count = static_cast<std::size_t>(std::round(static_cast<double>(rows.size()) * plan.percent / 100));
  double predicted = 0;
  for (const std::uint32_t person : std::span(priority.order.places).first(count))
    predicted += effects[priority.arms[person]][person] / static_cast<double>(count);
  const double factor = plan.extra.value / plan.people / predicted;
  return factor > 0 && std::isfinite(factor) ? factor : 1;
}

}  // namespace

ActionList list_actions(const Outcome& outcome, const Planner& planner, const Effects& effects, People people,
                        const Progress& progress) {
  const Plan& plan = planner.plan();
  const Terms& terms = planner.terms();
  const std::size_t count = effects.front().size();
  const Priority priority = draws_lots(outcome, plan) ? prioritise(Effects(effects.size(), std::vector<double>(count)),
                                                                   terms, plan.arm, progress)
                                                      : prioritise(effects, terms, plan.arm, progress);
  const bool goes_by_scores = people == People::New && plan.selection == Selection::Paying;
  const bool trusts_scores = plan.is_targeted() && outcome.has_model();
  const double factor = trusts_scores ? measured_over_predicted(outcome, planner, progress) : 1;
  const std::vector<bool> is_held = held_out_ranks(count, plan);

  ActionList list;
  const auto control = static_cast<Code>(outcome.arms.size());
  std::vector<Code> actions(count, control);
  std::vector<Code> held(count, blank_code);
  std::vector<double> gains(count);
  double treated = 0;
  double spend = 0;
  for (std::size_t rank = 0; rank < count; ++rank) {
    const bool is_complete = goes_by_scores ? rank == priority.paying : treated >= plan.people && plan.percent < 100;
    const std::uint32_t person = priority.order.places[rank];
    const std::size_t arm = priority.arms[person];
    if (is_complete || (!is_held[rank] && !terms.affords(spend + terms.costs[arm]))) break;
    list.listed.push_back(person);
    held[person] = is_held[rank];
    if (is_held[rank]) continue;
    ++treated;
    spend += terms.costs[arm];
    actions[person] = static_cast<Code>(arm);
    gains[person] = trusts_scores ? factor * effects[arm][person] : plan.extra.value / plan.people;
  }

  list.notes = {fmt::format("The plan treats {} of these {}{}.", in_words(treated, NumberStyle::Count),
                            counted(count, "person", "people"),
                            terms.has_costs ? ", at a cost of " + in_words(spend, NumberStyle::Money) : "")};
  if (!list.listed.empty() && !std::ranges::binary_search(priority.order.run_ends, list.listed.size()))
    list.notes.emplace_back("The last places were drawn at random among people of equal rank.");
  Names arms;
  for (const ArmOutcome& arm : outcome.arms) arms.push_back(arm.name);
  arms.push_back(outcome.control);
  list.columns = Table({Column::of_numbers("rank", ranks_in(priority.order)),
                        coded_column("action", std::move(actions), std::move(arms)),
                        Column::of_numbers("expected_gain", std::move(gains))});
  if (contains(is_held, true))
    list.columns = list.columns.with(coded_column("held_out", std::move(held), {"no", "yes"}));
  return list;
}

}  // namespace assay::uplift
