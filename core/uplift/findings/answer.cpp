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
Estimate change_of(const Estimate& effect, const ViewModel& view_model) {
  return view_model.outcome.wants_less ? Estimate{0 - effect.value, 0 - effect.high, 0 - effect.low} : effect;
}

/// Those for whom the average effect holds, if that is not everyone.
std::string population_in_words(const ViewModel& view_model) {
  const ArmOutcome& arm = view_model.arm;
  if (arm.population() == Population::Treated) return "For those who were treated";
  if (arm.population() == Population::Overlap) return "For those who could have been treated or not";
  const double compared = arm.raw.treated + arm.raw.control;
  if (arm.uncompared <= 0.1 * compared) return {};
  return fmt::format("Where both arms ran ({} of the rows)",
                     in_words(compared / (compared + arm.uncompared), NumberStyle::Percent));
}

std::string effect_in_words(const ViewModel& view_model) {
  const Estimate change = change_of(view_model.arm.effect, view_model);
  const std::string name = view_model.treatment_name();
  const std::string population = population_in_words(view_model);
  return fmt::format("{}, {} {} {}: {}.", population.empty() ? "On average" : population,
                     name.empty() ? "the treatment" : name, verb_for(change), view_model.measure(),
                     in_words(change, view_model.effect_style()));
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
std::string yardstick_in_words(const ViewModel& view_model, const Targeting& targeting) {
  const Decision& decision = targeting.decision;
  const bool has_cost = targeting.economics.cost.has_value();
  if (has_cost && decision.affordable_percent() == 100) {
    return fmt::format(", against {} for everyone", in_words(decision.targeted(100).profit.value, NumberStyle::Money));
  }
  if (decision.assumes_random()) return {};
  const Plan random = decision.at_random(targeting.plan.percent);
  return fmt::format(", against {} at random", has_cost ? in_words(random.profit.value, NumberStyle::Money)
                                                        : in_words(random.extra.value, view_model.extra_style()));
}

std::string plan_in_words(const ViewModel& view_model, const Targeting& targeting) {
  const Plan& plan = targeting.plan;
  const std::string among = view_model.arm.population() == Population::Everyone
                                ? ""
                                : fmt::format(" among the {} who could have been treated or not",
                                              in_words(targeting.economics.people, NumberStyle::Count));
  if (plan.percent == 0) {
    if (view_model.view.cut_off) return "At this cut-off no one is treated.";
    return fmt::format("On these figures it is best to treat no one{}.", among);
  }
  const bool everyone = plan.percent == 100;
  std::string text = "Treating " + (everyone ? "everyone" : "the top " + percent_in_words(plan.percent)) + among;
  if (const std::string name = view_model.treatment_name(); !name.empty()) text += " with " + name;
  if (targeting.economics.cost) {
    text += " makes a profit of " + in_words(plan.profit, NumberStyle::Money);
  } else {
    const bool less = view_model.outcome.wants_less;
    text += fmt::format(" {} {} {}{} ({})", less ? "avoids" : "brings",
                        in_words(plan.extra.value, view_model.extra_style()), less ? "" : "extra ",
                        view_model.measure(), interval_in_words(plan.extra, view_model.extra_style()));
  }
  return text + (everyone ? "" : yardstick_in_words(view_model, targeting)) + ".";
}

/// Good targeting of a weak treatment can still lose to a strong one for everyone.
std::string strongest_arm_in_words(const ViewModel& view_model) {
  const ArmOutcome& strongest =
      *std::ranges::max_element(view_model.outcome.arms, {}, [](const ArmOutcome& arm) { return arm.effect.value; });
  if (&strongest == &view_model.arm) return {};
  return fmt::format(" {} does better on average: {}.", in_quotes(view_model.arm_label(strongest.name)),
                     in_words(change_of(strongest.effect, view_model), view_model.effect_style()));
}

KeyFigure average_effect(const ViewModel& view_model) {
  const bool is_on_the_treated = view_model.arm.population() == Population::Treated;
  return {is_on_the_treated ? "Effect on the treated" : "Average effect", change_of(view_model.arm.effect, view_model),
          view_model.effect_style(), "The change in the outcome for the average person, against the control."};
}

std::vector<KeyFigure> key_figures_of(const ViewModel& view_model, const Targeting& targeting) {
  const KeyFigure profit = {
      "Profit", targeting.plan.profit, NumberStyle::Money,
      fmt::format("The value of the {}, less the cost of the treatment.", view_model.extra_outcomes())};
  const KeyFigure qini = {
      "Qini coefficient", view_model.assessment().best().qini, NumberStyle::Plain,
      "How well the recommended model ranks people by their effect, out of sample. Zero is random."};
  return {average_effect(view_model),
          {"People to treat", {std::round(targeting.plan.people)}, NumberStyle::Count, "Those above the cut-off."},
          {view_model.extra_title(), targeting.plan.extra, view_model.extra_style(),
           "What treating them adds, against treating no one."},
          targeting.economics.cost ? profit : qini};
}

void add_verdict(const ViewModel& view_model, Findings& findings) {
  if (!view_model.arm.assessment) {
    findings.headline = effect_in_words(view_model);
    findings.summary = {
        "A model was fitted without validation, so nothing is known of whether targeting by it beats random choice."};
    findings.key_figures = {average_effect(view_model)};
    return;
  }
  const Targeting targeting = view_model.targeting();
  if (view_model.arm.targeting_helps()) {
    findings.headline = "Targeting helps. " + plan_in_words(view_model, targeting);
    findings.summary = {effect_in_words(view_model) + strongest_arm_in_words(view_model)};
  } else {
    findings.headline = "There is no evidence that targeting beats random choice. " + effect_in_words(view_model);
    findings.summary = {plan_in_words(view_model, targeting) + strongest_arm_in_words(view_model)};
  }
  findings.key_figures = key_figures_of(view_model, targeting);
}

void add_direction(const ViewModel& view_model, Findings& findings) {
  const bool less = view_model.outcome.wants_less;
  findings.headline += less ? " Less is taken to be better." : " More is taken to be better.";
  findings.actions.push_back({.label = less ? "I want more of it" : "I want less of it",
                              .help = fmt::format("Ranks people by how much the treatment {} {}.",
                                                  less ? "raises" : "lowers", view_model.measure()),
                              .kind = ActionKind::Rerun,
                              .changes = {{"want", std::string(less ? "more" : "less")}}});
}

void add_doubts(const Outcome& outcome, Findings& findings) {
  if (outcome.observational)
    findings.headline += " It was not randomised, so a cause that is not in the table could explain this.";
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

void add_answer(const ViewModel& view_model, Findings& findings) {
  add_verdict(view_model, findings);
  add_direction(view_model, findings);
  add_doubts(view_model.outcome, findings);
  if (view_model.arm.population() != Population::Everyone)
    findings.summary.push_back(overlap_in_words(*view_model.arm.overlap));
  if (const std::optional<Premise> extremes = extremes_premise(view_model.outcome)) {
    findings.summary.push_back(extremes->text);
    append(findings.actions, extremes->corrections);
  }
}

}  // namespace assay::uplift
