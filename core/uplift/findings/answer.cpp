#include <algorithm>

#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

std::string_view verb_for(const Estimate& effect) {
  if (effect.low > 0) return "raises";
  return effect.high < 0 ? "lowers" : "has no clear effect on";
}

std::string effect_in_words(const Scene& scene) {
  const Estimate& effect = scene.arm.effect;
  const std::string name = scene.treatment_name();
  return fmt::format("On average, {} {} {}: {}.", name.empty() ? "the treatment" : name, verb_for(effect),
                     scene.measure(), in_words(effect, scene.effect_style()));
}

/// What could be done without the model: treating everyone if that is affordable, or else as many at random.
std::string yardstick_in_words(const Scene& scene, const Targeting& targeting) {
  const Decision& decision = targeting.decision;
  const bool has_cost = targeting.economics.cost.has_value();
  if (has_cost && decision.affordable_percent() == 100) {
    return fmt::format(", against {} for everyone", in_words(decision.targeted(100).profit.value, NumberStyle::Money));
  }
  if (decision.assumes_random()) return {};
  const Plan random = decision.at_random(targeting.plan.percent);
  return fmt::format(", against {} at random", has_cost ? in_words(random.profit.value, NumberStyle::Money)
                                                        : in_words(random.extra.value, scene.extra_style()));
}

std::string plan_in_words(const Scene& scene, const Targeting& targeting) {
  const Plan& plan = targeting.plan;
  if (plan.percent == 0) {
    return scene.view.cut_off ? "At this cut-off no one is treated." : "On these figures it is best to treat no one.";
  }
  const bool everyone = plan.percent == 100;
  std::string text = "Treating " + (everyone ? "everyone" : "the top " + percent_in_words(plan.percent));
  if (const std::string name = scene.treatment_name(); !name.empty()) text += " with " + name;
  if (targeting.economics.cost) {
    text += " makes a profit of " + in_words(plan.profit, NumberStyle::Money);
  } else {
    text += fmt::format(" brings {} extra {} ({})", in_words(plan.extra.value, scene.extra_style()), scene.measure(),
                        interval_in_words(plan.extra, scene.extra_style()));
  }
  return text + (everyone ? "" : yardstick_in_words(scene, targeting)) + ".";
}

/// Good targeting of a weak treatment can still lose to a strong one for everyone.
std::string strongest_arm_in_words(const Scene& scene) {
  const ArmOutcome& strongest =
      *std::ranges::max_element(scene.outcome.arms, {}, [](const ArmOutcome& arm) { return arm.effect.value; });
  if (&strongest == &scene.arm) return {};
  return fmt::format(" {} does better on average: {}.", in_quotes(scene.arm_label(strongest.name)),
                     in_words(strongest.effect, scene.effect_style()));
}

KeyFigure average_effect(const Scene& scene) {
  return {"Average effect", scene.arm.effect, scene.effect_style(),
          "The change in the outcome for the average person, against the control."};
}

std::vector<KeyFigure> key_figures_of(const Scene& scene, const Targeting& targeting) {
  const KeyFigure profit = {"Profit", targeting.plan.profit, NumberStyle::Money,
                            "The value of the extra outcomes, less the cost of the treatment."};
  const KeyFigure qini = {
      "Qini coefficient", scene.assessment().best().qini, NumberStyle::Plain,
      "How well the recommended model ranks people by their effect, out of sample. Zero is random."};
  return {average_effect(scene),
          {"People treated", {std::round(targeting.plan.people)}, NumberStyle::Count, "Those above the cut-off."},
          {scene.extra_title(), targeting.plan.extra, scene.extra_style(),
           "What treating them adds, against treating no one."},
          targeting.economics.cost ? profit : qini};
}

}  // namespace

void add_answer(const Scene& scene, Findings& findings) {
  if (!scene.arm.assessment) {
    findings.headline = effect_in_words(scene);
    findings.summary = {
        "A model was fitted without validation, so nothing is known of whether targeting by it beats random choice."};
    findings.key_figures = {average_effect(scene)};
    return;
  }
  const Targeting targeting = scene.targeting();
  if (scene.arm.targeting_helps()) {
    findings.headline = "Targeting helps. " + plan_in_words(scene, targeting);
    findings.summary = {effect_in_words(scene) + strongest_arm_in_words(scene)};
  } else {
    findings.headline = "There is no evidence that targeting beats random choice. " + effect_in_words(scene);
    findings.summary = {plan_in_words(scene, targeting) + strongest_arm_in_words(scene)};
  }
  findings.key_figures = key_figures_of(scene, targeting);
}

}  // namespace assay::uplift
