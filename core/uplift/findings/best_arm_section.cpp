#include <algorithm>

#include "core/analysis/series.h"
#include "core/uplift/decisions/allocation.h"
#include "core/uplift/findings/plans.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

Figure shares_figure(const Scene& scene, const Allocation& allocation) {
  BarPlot plot{.value = {"Share of people", NumberStyle::Percent, 0},
               .series = {{.name = "People", .values = allocation.shares}}};
  BarSeries& bars = plot.series.front();
  for (const ArmOutcome& arm : scene.outcome.arms) {
    plot.categories.push_back(scene.arm_label(arm.name));
    bars.inks.push_back(scene.arm_ink(arm));
  }
  plot.categories.push_back(scene.arm_label(scene.outcome.control));
  bars.values.push_back(std::max(0.0, 1 - allocation.plan.percent / 100));
  bars.inks.push_back(neutral_ink);
  return {
      .id = "best-arm",
      .title = "Who gets what",
      .how_to_read = "Each person gets the treatment whose predicted gain most exceeds its cost, or none if none pays.",
      .plot = std::move(plot)};
}

Figure chosen_effects_figure(const Scene& scene, const Allocation& allocation) {
  BarPlot plot{.value = scene.effect_axis(),
               .series = {{.name = "Those chosen for it"}, {.name = "Everyone", .ink = neutral_ink}}};
  for (const ArmOutcome& arm : scene.outcome.arms) {
    add_bar(plot.series[0], allocation.effects[plot.categories.size()]);
    add_bar(plot.series[1], arm.effect);
    plot.categories.push_back(scene.arm_label(arm.name));
  }
  return {.id = "best-arm-effects",
          .title = "Effect on those chosen",
          .how_to_read =
              "Each treatment's measured effect on the people chosen for it, with its 95% interval. A missing bar "
              "means too few people to measure.",
          .plot = std::move(plot)};
}

}  // namespace

Section best_arm_section(const Scene& scene) {
  const Allocation allocation = allocate(scene.outcome, scene.view);
  std::vector<Choice> arms;
  std::vector<NamedPlan> plans = {{"Each with their best arm", allocation.plan}};
  for (const ArmOutcome& arm : scene.outcome.arms) {
    arms.push_back({arm.name, scene.arm_label(arm.name)});
    plans.push_back({"Everyone with " + in_quotes(arms.back().label),
                     Decision(*arm.assessment, economics_of(scene.outcome, arm, scene.view)).targeted(100)});
  }
  plans.push_back({"No one", {.extra = {0}, .profit = {0}}});
  Section section{.title = "Best arm",
                  .controls = {scene.control("cost"), scene.control("arm-costs", scene.view.arm_costs, std::move(arms)),
                               scene.control("value")},
                  .actions = {scores_action()},
                  .figures = {shares_figure(scene, allocation), chosen_effects_figure(scene, allocation)},
                  .listings = {plans_listing(scene, plans)}};
  const auto& [rival, single] = *std::max_element(plans.begin() + 1, plans.end(), [](const auto& a, const auto& b) {
    return a.plan.profit.value < b.plan.profit.value;
  });
  section.paragraphs = {fmt::format(
      "Choosing for each person {} the best rule for all ({}).",
      allocation.plan.profit.low > single.profit.value ? "does clearly better than" : "is not clearly better than",
      rival)};
  if (scene.view.budget && allocation.plan.spend > *scene.view.budget) {
    section.paragraphs.emplace_back(
        "It costs more than the budget, which limits only the cut-off of a single treatment.");
  }
  return section;
}

}  // namespace assay::uplift
