#include <algorithm>

#include "core/uplift/findings/plan_words.h"
#include "core/uplift/findings/premises.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

/// The treatment with the best average effect.
std::size_t strongest_arm(const Outcome& outcome) {
  return std::ranges::max(all_rows(outcome.arms.size()), {},
                          [&](Row arm) { return best_estimate(outcome, arm).value; });
}

/// Those for whom the average effect holds, if that is not everyone.
std::string population_in_words(const ArmOutcome& arm) {
  if (arm.population() == Population::Treated) return "For those who were treated";
  if (arm.population() == Population::Overlap) return "For those who could have been treated or not";
  const double compared = arm.raw.treated + arm.raw.control;
  if (arm.uncompared <= 0.1 * compared) return {};
  return fmt::format("Where both arms ran ({} of the rows)",
                     in_words(compared / (compared + arm.uncompared), NumberStyle::Percent));
}

std::string effect_in_words(const ViewModel& view_model, std::size_t arm) {
  const Estimate& change = view_model.outcome.scorecard.front().best_estimate(arm);
  const std::string population = population_in_words(view_model.outcome.arms[arm]);
  std::string verb = "has no clear effect on";
  if (excludes_zero(change)) verb = change.low > 0 ? "raises" : "lowers";
  return fmt::format("{}, {} {} {}: {}.", population.empty() ? "On average" : population,
                     view_model.treatment_name(arm), verb, view_model.measure(),
                     in_words(change, view_model.effect_style()));
}

/// How the strongest treatment stands to the others.
std::string rivals_in_words(const ViewModel& view_model, std::size_t arm) {
  const std::vector<Contrast>& pairs = view_model.outcome.scorecard.front().between_treatments;
  if (pairs.empty()) return {};
  Names close;
  for (const Contrast& pair : pairs) {
    if (excludes_zero(pair.effect) || (pair.arm != arm + 1 && pair.base != arm + 1)) continue;
    close.push_back(view_model.arm_label(pair.arm == arm + 1 ? pair.base : pair.arm));
  }
  if (!close.empty()) return fmt::format("Its lead over {} could be chance.", quoted_list(close, 3));
  return fmt::format("It clearly beats the other {}.", pairs.size() == 1 ? "treatment" : "treatments");
}

/// The other outcomes that a treatment clearly moves, which may outweigh the main one.
std::string other_outcomes_in_words(const ViewModel& view_model, std::size_t arm) {
  Names raised;
  Names lowered;
  for (const MetricResult& metric : std::span(view_model.outcome.scorecard).subspan(1)) {
    const Estimate& change = metric.best_estimate(arm);
    if (!excludes_zero(change)) continue;
    (change.low > 0 ? raised : lowered)
        .push_back(
            fmt::format("{} ({})", in_quotes(metric_label(metric)), value_in_words(change, change_style(metric))));
  }
  Names changes;
  if (!raised.empty()) changes.push_back("raises " + list_in_words(raised));
  if (!lowered.empty()) changes.push_back("lowers " + list_in_words(lowered));
  return changes.empty() ? "" : fmt::format("It also {}.", joined(changes, ", and "));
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

bool is_undecided(const Planner& planner) {
  return planner.best().people > 0 ? !(planner.best().net().low > 0) : planner.contender().has_value();
}

std::string plan_in_words(const ViewModel& view_model) {
  const Planner& planner = view_model.planner;
  const Plan& plan = planner.plan();
  const std::string name = plan_name(view_model, plan);
  if (view_model.view.cut_off) {
    if (plan.people == 0) return "At your cut-off no one is treated.";
    return fmt::format("At your cut-off, treating {} brings {}.", name, yield_in_words(view_model, plan));
  }
  if (!is_undecided(planner)) {
    if (plan.people > 0) return fmt::format("Treat {}: expect {}.", name, yield_in_words(view_model, plan));
    const bool is_broke = std::ranges::all_of(planner.simple_plans(), [](const Plan& one) { return one.people == 0; });
    if (is_broke) return "Treat no one: the budget and the number of people allow for none.";
    return planner.terms().is_priced() ? "Treat no one: no plan gains more than it costs." : "Treat no one.";
  }
  const Plan& doubtful = plan.people > 0 ? plan : *planner.contender();
  return fmt::format("The evidence cannot decide: treating {} would bring {}{}.", plan_name(view_model, doubtful),
                     yield_in_words(view_model, doubtful), plan.people > 0 ? "" : ", so the plan treats no one");
}

/// Without prices the plan is often everyone, though a cost would make the ranking worth using.
std::string concentration_in_words(const ViewModel& view_model) {
  const Planner& planner = view_model.planner;
  const Plan& plan = planner.plan();
  if (plan.is_targeted() || planner.terms().is_priced() || plan.people == 0 || !planner.can_target(*plan.arm))
    return {};
  const double share = planner.along(plan.arm, 50).extra.value / planner.at_random(*plan.arm, 100).extra.value;
  if (!(share > 0.5)) return {};
  return fmt::format("Some respond more than others: the top half brings {} of the gain.",
                     share < 1 ? in_words(share, NumberStyle::Percent) : "all");
}

std::string paragraph_of(Names sentences) {
  std::erase(sentences, "");
  return joined(sentences, " ");
}

/// Until there are figures to decide by, the question is whether it worked.
void add_verdict(const ViewModel& view_model, Findings& findings) {
  const Planner& planner = view_model.planner;
  const Plan& plan = planner.plan();
  const std::size_t arm = strongest_arm(view_model.outcome);
  const std::string effect = effect_in_words(view_model, arm);
  const std::string more = paragraph_of({rivals_in_words(view_model, arm), other_outcomes_in_words(view_model, arm)});
  const std::string break_even = plan.people > 0 ? break_even_in_words(view_model, plan) : "";
  const Names differences = segment_differences(view_model);
  const bool leads_with_plan =
      planner.terms().is_priced() || std::isfinite(planner.terms().budget) || view_model.view.cut_off;
  if (leads_with_plan) {
    findings.headline = plan_in_words(view_model);
    findings.summary = {
        paragraph_of({planner.terms().is_priced() ? "" : break_even, lead_in_words(view_model, plan), effect, more})};
  } else {
    const bool is_for_all = !plan.is_targeted() && plan.people > 0 && !is_undecided(planner);
    const std::string advice = plan_in_words(view_model);
    const bool is_doubt_said = is_undecided(planner) && !excludes_zero(best_estimate(view_model.outcome, arm));
    findings.headline = paragraph_of({effect, is_doubt_said ? "The evidence cannot decide whether to use it."
                                              : is_for_all  ? break_even
                                                            : advice});
    findings.summary = {paragraph_of({more, is_for_all || is_doubt_said ? "" : break_even,
                                      lead_in_words(view_model, plan), concentration_in_words(view_model)})};
  }
  append(findings.summary, differences);
  std::erase(findings.summary, "");
}

std::vector<KeyFigure> key_figures_of(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  const Plan& plan = view_model.planner.plan();
  const MetricResult& metric = outcome.scorecard.front();
  const std::size_t arm = strongest_arm(outcome);
  std::string label = metric.adjusting_helps() ? "Adjusted effect" : "Average effect";
  if (outcome.arms[arm].population() == Population::Treated) label = "Effect on the treated";
  if (outcome.arms.size() > 1) label = "Effect of " + view_model.treatment_name(arm);
  std::vector<KeyFigure> figures = {
      {label, metric.best_estimate(arm), view_model.effect_style(),
       fmt::format("The change in the outcome for the average person, against the control{}.",
                   metric.adjusting_helps() ? ", allowing for what was known beforehand" : "")},
      {"People to treat", {plan.people}, NumberStyle::Count, "Those whom the plan on the Decision tab treats."},
      {view_model.extra_title(), plan.extra, view_model.extra_style(), "What the plan adds, against treating no one."}};
  if (view_model.planner.terms().is_priced())
    figures.push_back({"Profit", plan.profit, NumberStyle::Money, "The value of what the plan adds, less its cost."});
  return figures;
}

/// Only its name shows that an outcome is a loss, so the guess is in the headline wherever it is surprising.
void add_direction(const ViewModel& view_model, Findings& findings) {
  const bool less = view_model.outcome.wants_less;
  const bool seems_to_harm = best_estimate(view_model.outcome, strongest_arm(view_model.outcome)).high < 0;
  const std::string guess = fmt::format("{} {} is taken to be better.", less ? "Less" : "More", view_model.measure());
  findings.actions.push_back({.label = less ? "I want more of it" : "I want less of it",
                              .help = fmt::format("Ranks people by how much the treatment {} {}.",
                                                  less ? "raises" : "lowers", view_model.measure()),
                              .kind = ActionKind::Rerun,
                              .changes = {{"want", std::string(less ? "more" : "less")}}});
  if (!less && !seems_to_harm && findings.summary.empty()) findings.summary.emplace_back();
  std::string& place = less || seems_to_harm ? findings.headline : findings.summary.front();
  place = paragraph_of({place, guess});
}

void add_doubts(const Outcome& outcome, Findings& findings) {
  if (outcome.observational)
    findings.headline += " It was not randomised, so a cause that is not in the table could explain this.";
  for (const std::string& doubt : doubts_about(outcome)) findings.headline += " " + doubt;
  if (outcome.split_is_intended || outcome.assignment.odd_sizes.empty()) return;
  findings.actions.push_back({.label = "The split was intended",
                              .help = "Takes the experiment as randomised, with no rows lost.",
                              .kind = ActionKind::Rerun,
                              .changes = {{"design", std::string("randomised")}}});
}

}  // namespace

void add_answer(const ViewModel& view_model, Findings& findings) {
  add_verdict(view_model, findings);
  findings.key_figures = key_figures_of(view_model);
  add_direction(view_model, findings);
  add_doubts(view_model.outcome, findings);
  if (view_model.outcome.has_model() && !view_model.arm.assessment) {
    findings.summary.emplace_back(
        "A model was fitted without validation, so nothing is known of whether targeting by it beats random choice.");
  }
  if (view_model.arm.population() != Population::Everyone)
    findings.summary.push_back(overlap_in_words(*view_model.arm.overlap));
  if (const std::optional<Premise> extremes = extremes_premise(view_model.outcome)) {
    findings.summary.push_back(extremes->text);
    append(findings.actions, extremes->corrections);
  }
}

}  // namespace assay::uplift
