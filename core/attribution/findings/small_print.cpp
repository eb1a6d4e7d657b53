#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

std::string percent_of(double part, double whole) { return in_words(share_of(part, whole), NumberStyle::Percent); }

/// The trait of the channel that the two models at the ends of the `dispute` weigh differently.
std::string reason_for(const Outcome& outcome, std::size_t channel, const Dispute& dispute) {
  const auto involves = [&](Model model) { return dispute.least_by == model || dispute.most_by == model; };
  const Profile& profile = outcome.profile;
  const Tally& met = profile.reached[channel];
  if (involves(Model::Shapley)) {
    const double others = profile.total.journeys() - met.journeys();
    return fmt::format(
        "Shapley credits only what a channel adds to the chance of converting, and the others credit being there: {}.",
        others > 0
            ? fmt::format("journeys convert at {} with it and {} without", percent_of(met.conversions, met.journeys()),
                          percent_of(profile.total.conversions - met.conversions, others))
            : "it is in every journey");
  }
  if (dispute.least_by == Model::LastNonDirect && dispute.least < dispute.most / 2) {
    return "Last non-direct passes over it wherever a journey has another channel.";
  }
  const double opens = profile.parts.opens[channel];
  const double closes = profile.parts.closes[channel];
  const std::string places = fmt::format("Among conversions with several channels it opens {} and closes {}",
                                         in_words(opens, NumberStyle::Count), in_words(closes, NumberStyle::Count));
  if (dispute.most_by == Model::Markov) {
    return fmt::format("Markov counts every journey that passes through it, and it is in {} of conversions. {}.",
                       percent_of(met.conversions, profile.total.conversions), places);
  }
  if (dispute.least_by == Model::Markov) {
    return fmt::format(
        "Markov spreads credit towards the channels of long paths, and {} of this one's conversions had "
        "no other channel. {}.",
        percent_of(profile.parts.alone[channel], met.conversions), places);
  }
  return fmt::format("{}; it is in the middle of {}.", places,
                     in_words(profile.parts.assists[channel], NumberStyle::Count));
}

/// Whether the journeys that converted have clearly fewer touches than the rest.
bool converts_early(const Profile& profile) {
  double converting = 0;
  double others = 0;
  for (double touches = 1; const Tally& tally : profile.by_length) {
    converting += touches * share_of(tally.conversions, profile.total.conversions);
    others += touches++ * share_of(tally.nulls, profile.total.nulls);
  }
  return converting < 0.9 * others;
}

}  // namespace

Dispute dispute_over(const Scene& scene, std::size_t channel) {
  Dispute dispute;
  for (const ModelCredit* model : scene.credible_models()) {
    const double share = scene.share(*model, channel).value;
    if (is_blank(share)) continue;
    if (!(share >= dispute.least)) std::tie(dispute.least_by, dispute.least) = std::pair(model->model, share);
    if (!(share <= dispute.most)) std::tie(dispute.most_by, dispute.most) = std::pair(model->model, share);
  }
  return dispute;
}

Names disagreements(const Scene& scene, std::size_t most) {
  constexpr double worth_a_sentence = 0.02;
  const auto width = [&](std::size_t channel) {
    const Dispute dispute = dispute_over(scene, channel);
    return dispute.most - dispute.least;
  };
  Names sentences;
  for (const std::size_t channel : scene.leading(in_descending_order(scene.ranked().size(), width), most)) {
    if (!(width(channel) >= worth_a_sentence)) continue;
    const Dispute dispute = dispute_over(scene, channel);
    sentences.push_back(fmt::format("{} gets from {} ({}) to {} ({}). {}", in_quotes(scene.name(channel)),
                                    in_words(dispute.least, NumberStyle::Percent), model_name(dispute.least_by),
                                    in_words(dispute.most, NumberStyle::Percent), model_name(dispute.most_by),
                                    reason_for(scene.outcome(), channel, dispute)));
  }
  if (sentences.empty() && scene.credible_models().size() > 1) {
    sentences.emplace_back("The models agree on every channel's share to within 2 points.");
  }
  return sentences;
}

const Skill* best_skill(const Outcome& outcome) {
  const Skill* best = nullptr;
  const auto consider = [&](const Skill& skill) {
    if (is_blank(skill.auc.value)) return;
    if (!best || std::pair(!skill.is_useful(), skill.loss) < std::pair(!best->is_useful(), best->loss)) best = &skill;
  };
  for (const Skill& skill : outcome.order_skills) consider(skill);
  if (outcome.shapley) consider(outcome.shapley->skill);
  return best;
}

std::string predictiveness(const Scene& scene) {
  const Outcome& outcome = scene.outcome();
  if (!outcome.has_nulls()) {
    return "Every journey here converted, so nothing shows whether any channel raises the chance of converting.";
  }
  const Skill* skill = best_skill(outcome);
  if (!skill || (!skill->is_useful() && skill->auc.high - skill->auc.low > 0.1)) {
    return "There are too few journeys to tell whether paths predict conversion.";
  }
  if (!skill->is_useful()) {
    return "Paths hardly predict conversion here, so credit mostly reflects how often a channel appears.";
  }
  const std::string_view degree = skill->auc.value >= 0.75   ? "well"
                                  : skill->auc.value >= 0.62 ? "moderately"
                                                             : "weakly";
  if (outcome.shapley && !scene.trusts_shapley()) {
    return fmt::format(
        "A path's length and ending predict conversion {}, but having more channels does not raise it, so Shapley has "
        "little to go on.",
        degree);
  }
  return fmt::format("Paths predict conversion {}.", degree);
}

Names caveats_of(const Scene& scene) {
  const Outcome& outcome = scene.outcome();
  Names caveats = {
      "Observed paths are not an experiment. A channel aimed at people who would have bought anyway, such "
      "as retargeting or brand search, gets credit that it did not earn under every model here. Test a "
      "large change of budget on a held-back group first."};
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
  if (outcome.shapley && !scene.trusts_shapley()) {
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

Names method_of(const Scene& scene) {
  const Outcome& outcome = scene.outcome();
  const Settings settings = settings_schema().read(outcome.settings);
  const bool from_log = shape_of(settings) == Shape::Log;
  Names method;
  if (from_log) {
    method.emplace_back(
        "Each user's rows are put in order of time. A conversion ends a journey, and is its last touch "
        "if it names a channel. The touches after a user's last conversion are a journey that did not "
        "convert.");
  }
  method.push_back(
      fmt::format("First and last touch give one touch all the credit. Linear shares it among the touches, "
                  "and equal among the distinct channels. Position gives 40% each to the first and last "
                  "touch, and 20% to the rest.{}",
                  outcome.find(Model::Decay)
                      ? fmt::format(" Time decay halves a touch's weight every {} days.", in_words(settings.half_life))
                      : ""));
  if (outcome.markov) {
    method.push_back(fmt::format(
        "Markov: a chain of order {}{} with {}, solved exactly rather than simulated. Credit is in proportion to "
        "removal effects.{}",
        outcome.markov->chain.order, settings.order == "auto" ? " (chosen on held-out journeys)" : "",
        counted(outcome.markov->chain.states.size(), "state"),
        settings.separate_solo ? " Journeys with one channel are credited to it, outside the chain." : ""));
  }
  if (outcome.shapley) {
    method.push_back(fmt::format(
        "Shapley: the chance of converting is fitted to each journey's set of channels ({}), and "
        "each conversion is divided between the baseline and its channels by their Shapley "
        "values.",
        outcome.shapley->paired_skill                      ? "logistic, with terms for pairs"
        : outcome.shapley->response.link == Link::Logistic ? "logistic: each channel multiplies the odds"
                                                           : "each channel is one more independent chance"));
  }
  if (outcome.resamples > 0) {
    method.push_back(fmt::format("Intervals are 95%, from fitting again to {} resamples of the {}.", outcome.resamples,
                                 from_log ? "users" : "journeys"));
  }
  return method;
}

}  // namespace assay::attribution
