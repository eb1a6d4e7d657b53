#include "core/attribution/decisions/spend.h"
#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

/// Whether the journeys that converted have clearly fewer touches than the rest.
bool converts_early(const Profile& profile) {
  double converting = 0;
  double others = 0;
  for (double touches = 1; const JourneyTotals& tally : profile.by_length) {
    converting += touches * share_of(tally.conversions, profile.total.conversions);
    others += touches++ * share_of(tally.nulls, profile.total.nulls);
  }
  return converting < 0.9 * others;
}

Names budget_caveats(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Names caveats;
  if (!view_model.budget) return caveats;
  const auto has_cost_per_touch = [](const ChannelCells& row) { return cell_of(row.cells, SpendKind::PerTouch) > 0; };
  if (!outcome.has_nulls() &&
      std::ranges::any_of(cells_in_force(outcome, outcome.costs.spend, view_model.view.spend), has_cost_per_touch)) {
    caveats.emplace_back("The data hold only journeys that converted, so a cost per touch misses most of the spend.");
  }
  if (view_model.budget->counts_money && view_model.view.margin == 100) {
    caveats.emplace_back(
        "All of a conversion's value counts as profit. If you keep only some of it, set the margin: fewer channels "
        "will pay.");
  }
  caveats.emplace_back(
      "The plan counts only the conversions in these data, and not later purchases or what a channel does for the "
      "brand. It lets each channel's spend move its own credit alone.");
  return caveats;
}

Names caveats_of(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Names caveats = {
      "Observed paths are not an experiment. Until it is tested, a channel aimed at people who already mean to buy, "
      "such as retargeting or brand search, gets credit that it did not earn under every model here. Test a "
      "large change of budget on a held-back group first."};
  append(caveats, budget_caveats(view_model));
  if (outcome.markov) {
    caveats.emplace_back(
        "Markov assumes that every journey through a channel is lost without it, so it rewards being "
        "frequent, even for a channel that does nothing.");
  }
  if (outcome.shapley) {
    caveats.emplace_back(
        "Shapley's baseline extrapolates to journeys with no touch, which play no part in the fit. A "
        "channel that does harm shows as zero.");
  }
  if (outcome.shapley && !outcome.trusts_shapley()) {
    caveats.emplace_back(
        "Shapley's model hardly predicts held-out journeys, so its shares among channels are mostly "
        "noise, and the range across models leaves it out.");
  }
  if (outcome.shapley && converts_early(outcome.profile)) {
    caveats.emplace_back(
        "Journeys that converted are shorter here. A conversion ends a journey, while people who do not convert go on "
        "collecting touches, so Shapley understates what channels add.");
  }
  if (outcome.resamples > 0) {
    caveats.emplace_back(
        "Intervals show only the luck of which journeys were seen. The differences between models are "
        "usually larger, and more data does not shrink them.");
  }
  return caveats;
}

std::string_view link_in_words(const ShapleyOutcome& shapley) {
  if (shapley.paired_skill) return "logistic, with terms for pairs";
  return shapley.response.link == Link::Logistic ? "logistic: each channel multiplies the odds"
                                                 : "each channel is one more independent chance";
}

/// Only those that were run.
Names rules_in_words(const Outcome& outcome, const Settings& settings) {
  const std::vector<std::pair<Model, std::string>> rules = {
      {Model::First, "First touch gives the first touch all the credit."},
      {Model::Last, "Last touch gives the last touch all the credit."},
      {Model::LastNonDirect, "Last non-direct gives all the credit to the last touch that is not a direct visit."},
      {Model::Linear, "Linear shares the credit among the touches."},
      {Model::Equal, "Equal shares the credit among the distinct channels."},
      {Model::Position, "Position gives 40% each to the first and last touch, and 20% to the rest."},
      {Model::Decay, fmt::format("Time decay halves a touch's weight every {} days.", in_words(settings.half_life))}};
  Names sentences;
  for (const auto& [model, sentence] : rules) {
    if (outcome.find(model)) sentences.push_back(sentence);
  }
  return sentences;
}

Names method_of(const Outcome& outcome, const Settings& settings) {
  const bool from_log = shape_of(settings) == Shape::Log;
  Names method;
  if (from_log) {
    method.emplace_back(
        "Each user's rows are put in order of time. A conversion ends a journey, and is its last touch "
        "if it names a channel. The touches after a user's last conversion are a journey that did not "
        "convert.");
  }
  if (const Names rules = rules_in_words(outcome, settings); !rules.empty()) method.push_back(joined(rules, " "));
  if (outcome.markov) {
    method.push_back(fmt::format(
        "Markov: a chain of order {}{} with {}, solved exactly rather than simulated. Credit is in proportion to "
        "removal effects.{}",
        outcome.markov->chain.order, order_asked_for(settings) ? "" : " (chosen on held-out journeys)",
        counted(outcome.markov->chain.states.size(), "state"),
        settings.separate_solo ? " Journeys with one channel are credited to it, outside the chain." : ""));
  }
  if (outcome.shapley) {
    method.push_back(
        fmt::format("Shapley: the chance of converting is fitted to each journey's set of channels ({}), and "
                    "each conversion is divided between the baseline and its channels by their Shapley "
                    "values.",
                    link_in_words(*outcome.shapley)));
  }
  if (outcome.resamples > 0) {
    method.push_back(fmt::format("Intervals are 95%, from fitting again to {} resamples of the {}.", outcome.resamples,
                                 from_log ? "users" : "journeys"));
  }
  return method;
}

Names decision_methods(const ViewModel& view_model) {
  Names method;
  if (view_model.calibration) {
    method.push_back(fmt::format(
        "Calibrated: each lift test is combined with the credit under {} by their precisions, allowing that credit a "
        "standard error of {} of its size. What a tested channel loses goes to the baseline.",
        model_name(view_model.calibration->base), in_words(model_error, NumberStyle::Percent)));
  }
  if (view_model.budget) {
    method.push_back(fmt::format(
        "Budget: a channel's credit under {} grows as its spend to the power of its elasticity. The plan gives the "
        "channels equal marginal returns within their limits, which by default are {:g}% either side of today.",
        model_name(view_model.main_model().model), view_model.view.max_move));
  }
  if (!view_model.outcome.breakdown.periods.empty()) {
    method.emplace_back(
        "A conversion counts in the period in which it happened, and a journey that did not convert is shared among "
        "the periods of its touches.");
  }
  return method;
}

}  // namespace

void add_caveats(const ViewModel& view_model, Findings& findings) {
  findings.caveats = caveats_of(view_model);
  findings.notes = view_model.outcome.notes;
  append(findings.notes, view_model.view_notes);
  findings.method = method_of(view_model.outcome, view_model.settings);
  append(findings.method, decision_methods(view_model));
}

}  // namespace assay::attribution
