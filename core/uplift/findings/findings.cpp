#include "core/uplift/findings/findings.h"

#include <algorithm>

#include "core/uplift/findings/scene.h"

namespace assay::uplift {
namespace {

std::string effect_in_words(const Scene& scene) {
  const Estimate& effect = scene.arm.effect;
  const std::string name = scene.treatment_name();
  return fmt::format("On average, {} {} {}: {}.", name.empty() ? "the treatment" : name,
                     effect.low > 0    ? "raises"
                     : effect.high < 0 ? "lowers"
                                       : "has no clear effect on",
                     scene.measure(), in_words(effect, scene.effect_style()));
}

std::string plan_in_words(const Scene& scene, const Verdict& verdict) {
  const Plan& plan = verdict.plan;
  if (plan.percent == 0) {
    return scene.view.cut_off ? "At this cut-off no one is treated." : "On these figures it is best to treat no one.";
  }
  const bool everyone = plan.percent == 100;
  std::string text = "Treating " + (everyone ? "everyone" : "the top " + percent_in_words(plan.percent));
  if (const std::string name = scene.treatment_name(); !name.empty()) text += " with " + name;
  if (verdict.economics.cost) {
    text += " makes a profit of " + in_words(plan.profit, NumberStyle::Money);
    const double all = verdict.decision.targeted(100).profit.value;
    return everyone ? text + "." : fmt::format("{}, against {} for everyone.", text, in_words(all, NumberStyle::Money));
  }
  const NumberStyle style = scene.extra_style();
  text += fmt::format(" brings {} extra {} ({})", in_words(plan.extra.value, style), scene.measure(),
                      interval_in_words(plan.extra, style));
  const double random = verdict.decision.at_random(plan.percent).extra.value;
  return everyone || verdict.decision.assumes_random()
             ? text + "."
             : fmt::format("{}, against {} at random.", text, in_words(random, style));
}

/// Good targeting of a weak treatment can still lose to a strong one for everyone.
std::string strongest_arm_in_words(const Scene& scene) {
  const ArmOutcome& strongest =
      *std::ranges::max_element(scene.outcome.arms, {}, [](const ArmOutcome& arm) { return arm.effect.value; });
  if (&strongest == &scene.arm) return {};
  return fmt::format(" {} does better on average: {}.", in_quotes(scene.arm_label(strongest.name)),
                     in_words(strongest.effect, scene.effect_style()));
}

KeyFigure effect_figure(const Scene& scene) {
  return {"Average effect", scene.arm.effect, scene.effect_style(),
          "The change in the outcome for the average person, against the control."};
}

std::vector<KeyFigure> key_figures_of(const Scene& scene, const Verdict& verdict) {
  const KeyFigure profit = {"Profit", verdict.plan.profit, NumberStyle::Money,
                            "The value of the extra outcomes, less the cost of the treatment."};
  const KeyFigure qini = {
      "Qini coefficient", scene.assessment().best().qini, NumberStyle::Plain,
      "How well the recommended model ranks people by their effect, out of sample. Zero is random."};
  return {effect_figure(scene),
          {"People treated", {std::round(verdict.plan.people)}, NumberStyle::Count, "Those above the cut-off."},
          {scene.extra_title(), verdict.plan.extra, scene.extra_style(),
           "What treating them adds, against treating no one."},
          verdict.economics.cost ? profit : qini};
}

Findings unvalidated_findings(const Scene& scene) {
  Section section = experiment_section(scene);
  section.actions.push_back(scores_action());
  return {.headline = effect_in_words(scene),
          .summary = {"A model was fitted without validation, so nothing is known of whether targeting by it beats "
                      "random choice."},
          .key_figures = {effect_figure(scene)},
          .sections = {std::move(section)}};
}

Findings validated_findings(const Scene& scene) {
  const Verdict verdict(scene);
  Findings findings{.key_figures = key_figures_of(scene, verdict),
                    .sections = {decision_section(scene, verdict), experiment_section(scene), models_section(scene),
                                 deciles_section(scene)}};
  if (scene.arm.targeting_helps()) {
    findings.headline = "Targeting helps. " + plan_in_words(scene, verdict);
    findings.summary = {effect_in_words(scene) + strongest_arm_in_words(scene)};
  } else {
    findings.headline = "There is no evidence that targeting beats random choice. " + effect_in_words(scene);
    findings.summary = {plan_in_words(scene, verdict) + strongest_arm_in_words(scene)};
  }
  if (!scene.arm.drivers.empty())
    findings.sections.insert(findings.sections.end(), {segments_section(scene), drivers_section(scene)});
  if (scene.outcome.arms.size() > 1 && scene.outcome.has_model()) findings.sections.push_back(best_arm_section(scene));
  return findings;
}

}  // namespace

Findings findings_of(const Outcome& outcome, const View& view) {
  const Scene scene{outcome, view, shown_arm(outcome, view)};
  Findings findings = scene.arm.assessment ? validated_findings(scene) : unvalidated_findings(scene);
  findings.caveats = caveats_of(scene);
  findings.notes = outcome.notes;
  findings.method = method_of(scene);
  return findings;
}

}  // namespace assay::uplift
