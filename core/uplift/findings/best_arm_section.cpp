#include <algorithm>

#include "core/analysis/series.h"
#include "core/uplift/decisions/allocation.h"
#include "core/uplift/findings/plans.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

Figure shares_figure(const ViewModel& view_model, const Allocation& allocation) {
  BarPlot plot{.value = {"Share of people", NumberStyle::Percent, 0},
               .series = {{.name = "People", .values = allocation.shares}}};
  BarSeries& bars = plot.series.front();
  for (const ArmOutcome& arm : view_model.outcome.arms) {
    plot.categories.push_back(view_model.arm_label(arm.name));
    bars.inks.push_back(view_model.arm_ink(arm));
  }
  plot.categories.push_back(view_model.arm_label(view_model.outcome.control));
  bars.values.push_back(std::max(0.0, 1 - allocation.plan.percent / 100));
  bars.inks.push_back(neutral_ink);
  return {.id = "best-arm",
          .title = "Who gets what",
          .how_to_read =
              "Each person gets the treatment whose predicted gain most exceeds its cost, or none if none pays. A "
              "budget goes first where it gains most.",
          .plot = std::move(plot)};
}

Figure chosen_effects_figure(const ViewModel& view_model, const Allocation& allocation) {
  BarPlot plot{.value = view_model.effect_axis(),
               .series = {{.name = "Those chosen for it"}, {.name = "Everyone", .ink = neutral_ink}}};
  for (const ArmOutcome& arm : view_model.outcome.arms) {
    add_bar(plot.series[0], allocation.effects[plot.categories.size()]);
    add_bar(plot.series[1], arm.effect);
    plot.categories.push_back(view_model.arm_label(arm.name));
  }
  return {.id = "best-arm-effects",
          .title = "Effect on those chosen",
          .how_to_read =
              "Each treatment's measured effect on the people chosen for it, with its 95% interval. A missing bar "
              "means too few people to measure.",
          .plot = std::move(plot)};
}

/// One treatment for as many as the budget allows, or no treatment.
std::vector<NamedPlan> rules_for_all(const ViewModel& view_model) {
  std::vector<NamedPlan> rules;
  for (const ArmOutcome& arm : view_model.outcome.arms) {
    const Decision decision(*arm.assessment, economics_of(view_model.outcome, arm, view_model.view));
    const double percent = decision.affordable_percent();
    const std::string who = percent < 100 ? "A random " + percent_in_words(percent) : "Everyone";
    rules.push_back(
        {fmt::format("{} with {}", who, in_quotes(view_model.arm_label(arm.name))), decision.at_random(percent)});
  }
  rules.push_back({"No one", {.extra = {0}, .profit = {0}}});
  return rules;
}

std::string comparison_in_words(const Plan& chosen, std::span<const NamedPlan> rules) {
  // The plans share rows, so treating their errors as independent errs on the side of caution.
  const auto margin = [](const Plan& plan) {
    return is_blank(plan.profit.high) ? 0 : plan.profit.high - plan.profit.value;
  };
  const bool clear = std::ranges::all_of(rules, [&](const NamedPlan& rule) {
    return chosen.profit.value - rule.plan.profit.value > std::hypot(margin(chosen), margin(rule.plan));
  });
  const auto rival = std::ranges::max_element(rules, {}, [](const NamedPlan& rule) { return rule.plan.profit.value; });
  return fmt::format("Choosing for each person {} the best rule for all ({}).",
                     clear ? "does clearly better than" : "is not clearly better than", rival->name);
}

Names unmeasured_arms(const ViewModel& view_model, const Allocation& allocation) {
  Names labels;
  for (std::size_t arm = 0; arm < allocation.shares.size(); ++arm) {
    if (allocation.shares[arm] > 0 && is_blank(allocation.effects[arm].low))
      labels.push_back(view_model.arm_label(view_model.outcome.arms[arm].name));
  }
  return labels;
}

}  // namespace

Section best_arm_section(const ViewModel& view_model) {
  const Allocation allocation = allocate(view_model.outcome, view_model.view);
  const std::vector<NamedPlan> rules = rules_for_all(view_model);
  std::vector<NamedPlan> plans = {{"Each with their best arm", allocation.plan}};
  append(plans, rules);
  Section section{.title = "Best arm",
                  .controls = {view_model.control("cost"), view_model.control("value"), view_model.control("budget"),
                               view_model.control("arm-costs", view_model.view.arm_costs, view_model.arm_choices())},
                  .paragraphs = {comparison_in_words(allocation.plan, rules)},
                  .actions = {scores_action()},
                  .figures = {shares_figure(view_model, allocation), chosen_effects_figure(view_model, allocation)},
                  .listings = {plans_listing(view_model, plans)}};
  if (const Names unmeasured = unmeasured_arms(view_model, allocation); !unmeasured.empty()) {
    section.paragraphs.push_back(fmt::format(
        "Too few people are chosen for {} to measure a gain, so only the cost is counted.", quoted_list(unmeasured)));
  }
  return section;
}

}  // namespace assay::uplift
