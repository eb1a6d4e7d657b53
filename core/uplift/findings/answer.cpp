#include <algorithm>

#include "core/uplift/findings/premises.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

std::string_view verb_for(const Estimate& effect) {
  if (effect.low > 0) return "raises";
  return effect.high < 0 ? "lowers" : "has no clear effect on";
}

/// An effect as a change in the outcome's column.
Estimate change_of(const Estimate& effect, const Scene& scene) {
  return scene.outcome.wants_less ? Estimate{0 - effect.value, 0 - effect.high, 0 - effect.low} : effect;
}

/// Those for whom the average effect holds, if that is not everyone.
std::string population_in_words(const Scene& scene) {
  const ArmOutcome& arm = scene.arm;
  if (arm.population() == Population::Treated) return "For those who were treated";
  if (arm.population() == Population::Overlap) return "For those who could have been treated or not";
  const double compared = arm.raw.treated + arm.raw.control;
  if (arm.uncompared <= 0.1 * compared) return {};
  return fmt::format("Where both arms ran ({} of the rows)",
                     in_words(compared / (compared + arm.uncompared), NumberStyle::Percent));
}

std::string effect_in_words(const Scene& scene) {
  const Estimate change = change_of(scene.arm.effect, scene);
  const std::string name = scene.treatment_name();
  const std::string population = population_in_words(scene);
  return fmt::format("{}, {} {} {}: {}.", population.empty() ? "On average" : population,
                     name.empty() ? "the treatment" : name, verb_for(change), scene.measure(),
                     in_words(change, scene.effect_style()));
}

std::string overlap_in_words(const Overlap& overlap) {
  Names traits;
  for (const Imbalance& trait : overlap.traits)
    traits.push_back(fmt::format("{} in {}", trait.difference > 0 ? "higher" : "lower", in_quotes(trait.label)));
  const std::string cause =
      "Many rows have no one like them in the other arm, so the effect on everyone cannot be known.";
  if (traits.empty()) return cause;
  return fmt::format("{} {} are {} than the rest.", cause,
                     overlap.population == Population::Treated ? "The treated" : "Those who could have gone either way",
                     list_in_words(traits));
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
  const std::string among = scene.arm.population() == Population::Everyone
                                ? ""
                                : fmt::format(" among the {} who could have been treated or not",
                                              in_words(targeting.economics.people, NumberStyle::Count));
  if (plan.percent == 0) {
    if (scene.view.cut_off) return "At this cut-off no one is treated.";
    return fmt::format("On these figures it is best to treat no one{}.", among);
  }
  const bool everyone = plan.percent == 100;
  std::string text = "Treating " + (everyone ? "everyone" : "the top " + percent_in_words(plan.percent)) + among;
  if (const std::string name = scene.treatment_name(); !name.empty()) text += " with " + name;
  if (targeting.economics.cost) {
    text += " makes a profit of " + in_words(plan.profit, NumberStyle::Money);
  } else {
    const bool less = scene.outcome.wants_less;
    text += fmt::format(" {} {} {}{} ({})", less ? "avoids" : "brings", in_words(plan.extra.value, scene.extra_style()),
                        less ? "" : "extra ", scene.measure(), interval_in_words(plan.extra, scene.extra_style()));
  }
  return text + (everyone ? "" : yardstick_in_words(scene, targeting)) + ".";
}

/// Good targeting of a weak treatment can still lose to a strong one for everyone.
std::string strongest_arm_in_words(const Scene& scene) {
  const ArmOutcome& strongest =
      *std::ranges::max_element(scene.outcome.arms, {}, [](const ArmOutcome& arm) { return arm.effect.value; });
  if (&strongest == &scene.arm) return {};
  return fmt::format(" {} does better on average: {}.", in_quotes(scene.arm_label(strongest.name)),
                     in_words(change_of(strongest.effect, scene), scene.effect_style()));
}

KeyFigure average_effect(const Scene& scene) {
  return {"Average effect", change_of(scene.arm.effect, scene), scene.effect_style(),
          "The change in the outcome for the average person, against the control."};
}

std::vector<KeyFigure> key_figures_of(const Scene& scene, const Targeting& targeting) {
  const KeyFigure profit = {
      "Profit", targeting.plan.profit, NumberStyle::Money,
      fmt::format("The value of the {}, less the cost of the treatment.", scene.extra_outcomes())};
  const KeyFigure qini = {
      "Qini coefficient", scene.assessment().best().qini, NumberStyle::Plain,
      "How well the recommended model ranks people by their effect, out of sample. Zero is random."};
  return {average_effect(scene),
          {"People treated", {std::round(targeting.plan.people)}, NumberStyle::Count, "Those above the cut-off."},
          {scene.extra_title(), targeting.plan.extra, scene.extra_style(),
           "What treating them adds, against treating no one."},
          targeting.economics.cost ? profit : qini};
}

void add_verdict(const Scene& scene, Findings& findings) {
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

void add_direction(const Scene& scene, Findings& findings) {
  const bool less = scene.outcome.wants_less;
  findings.headline += less ? " Less is taken to be better." : " More is taken to be better.";
  findings.actions.push_back({.label = less ? "I want more of it" : "I want less of it",
                              .help = fmt::format("Ranks people by how much the treatment {} {}.",
                                                  less ? "raises" : "lowers", scene.measure()),
                              .kind = ActionKind::Rerun,
                              .changes = {{"want", std::string(less ? "more" : "less")}}});
}

void add_doubts(const Outcome& outcome, Findings& findings) {
  study::AssignmentDescription assignment = outcome.assignment;
  if (outcome.split_is_intended) assignment.odd_sizes.clear();
  for (const std::string& doubt : study::doubts_about_the_arms(assignment, outcome.study))
    findings.headline += " " + doubt;
  if (assignment.odd_sizes.empty()) return;
  findings.actions.push_back({.label = "The split was intended",
                              .help = "Takes the experiment as randomised, with no rows lost.",
                              .kind = ActionKind::Rerun,
                              .changes = {{"design", std::string("randomised")}}});
}

}  // namespace

void add_answer(const Scene& scene, Findings& findings) {
  add_verdict(scene, findings);
  add_direction(scene, findings);
  add_doubts(scene.outcome, findings);
  if (scene.arm.population() != Population::Everyone) findings.summary.push_back(overlap_in_words(*scene.arm.overlap));
  if (const std::optional<Premise> extremes = extremes_premise(scene.outcome)) {
    findings.summary.push_back(extremes->text);
    append(findings.actions, extremes->corrections);
  }
}

}  // namespace assay::uplift
