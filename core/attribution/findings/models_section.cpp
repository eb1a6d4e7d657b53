#include "core/attribution/findings/dispute.h"
#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

std::string percent_of(double part, double whole) { return in_words(share_of(part, whole), NumberStyle::Percent); }

/// The trait of the channel that the two models at the ends of the `dispute` weigh differently.
std::string reason_for(const Outcome& outcome, std::size_t channel, const Dispute& dispute) {
  const auto involves = [&](Model model) { return dispute.least_by == model || dispute.most_by == model; };
  const Profile& profile = outcome.profile;
  const JourneyTotals& met = profile.reached[channel];
  if (involves(Model::Calibrated)) return "The calibrated model follows the lift tests, and the others only the paths.";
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
  const std::string places =
      fmt::format("It is the first touch of {} conversions that took several channels, and the last touch of {}",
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
  return places + ".";
}

/// For the `most` channels on which the models differ most, a sentence each on how far and why.
Names disagreements(const ViewModel& view_model, std::size_t most) {
  constexpr double worth_a_sentence = 0.02;
  const auto width = [&](std::size_t channel) {
    const Dispute dispute = dispute_over(view_model, channel);
    return dispute.most - dispute.least;
  };
  Names sentences;
  for (const std::size_t channel : view_model.leading(in_descending_order(view_model.ranked().size(), width), most)) {
    if (!(width(channel) >= worth_a_sentence)) continue;
    const Dispute dispute = dispute_over(view_model, channel);
    sentences.push_back(fmt::format("{} gets from {} ({}) to {} ({}). {}", in_quotes(view_model.name(channel)),
                                    in_words(dispute.least, NumberStyle::Percent), model_name(dispute.least_by),
                                    in_words(dispute.most, NumberStyle::Percent), model_name(dispute.most_by),
                                    reason_for(view_model.outcome, channel, dispute)));
  }
  if (sentences.empty() && view_model.credible_models().size() > 1) {
    sentences.emplace_back("The models agree on every channel's share to within 2 points.");
  }
  return sentences;
}

Figure shares_figure(const ViewModel& view_model) {
  const auto channels = view_model.plotted();
  HeatMap map{.row_names = view_model.names(channels),
              .value = {fmt::format("Share of credited {}", view_model.measure_name()), NumberStyle::Percent, 0.0},
              .row_title = "Channel",
              .column_title = "Model"};
  const std::vector<const ModelCredit*> models = view_model.credible_models();
  for (const ModelCredit* model : models) map.column_names.push_back(model_name(model->model));
  for (const std::size_t channel : channels) {
    for (const ModelCredit* model : models) {
      map.values.push_back(static_cast<float>(view_model.share(*model, channel).value));
    }
  }
  return {.id = "shares",
          .title = "Share under each model" + shown_of(channels.size(), view_model.ranked().size()),
          .how_to_read = "A row of one shade is a channel on which the models agree.",
          .plot = std::move(map)};
}

Figure removal_figure(const ViewModel& view_model, const MarkovOutcome& markov) {
  const std::vector<double>& effects = markov.removal_effects[view_model.measure()];
  const auto channels = view_model.plotted();
  BarSeries bars{.name = "Removal effect"};
  for (const std::size_t channel : channels) {
    add_bar(bars, markov.removal_bounds[view_model.measure()].around(effects[channel], channel));
    bars.inks.push_back(ink_of(channel));
  }
  return {.id = "removal",
          .title = "Lost without each channel, under Markov" + shown_of(channels.size(), effects.size()),
          .how_to_read =
              "What the chain loses when every journey that reaches the channel stops there. They can add up to "
              "more than 100%, for a journey can need several channels.",
          .plot = BarPlot{.categories = view_model.names(channels),
                          .value = {fmt::format("Share of {} lost", view_model.measure_name()), NumberStyle::Percent},
                          .series = {std::move(bars)},
                          .category_title = "Channel"}};
}

Listing skill_listing(const Outcome& outcome) {
  Listing listing{
      .title = outcome.has_nulls() ? "How well paths predict conversion" : "How well each order predicts the paths",
      .how_to_read = outcome.has_nulls()
                         ? "Measured on journeys that the model was not fitted to. Log loss is its error, and the gain "
                           "is the share of that error saved against giving every journey the average rate. AUC is how "
                           "often it ranks a journey that converted above one that did not: 0.5 is a coin toss."
                         : "Measured on held-out journeys. The gain is the share of the log loss saved "
                           "against guessing each step without looking back.",
      .headings = {{"Model"}, {"Gain", NumberStyle::Percent}, {"Log loss"}}};
  if (outcome.has_nulls()) listing.headings.push_back({"AUC"});
  const auto add_row = [&](const std::string& name, const Skill& skill, bool is_used) {
    listing.rows.push_back({is_used ? name + " (used)" : name, skill.gain, skill.loss, skill.auc});
    listing.rows.back().resize(listing.headings.size());
  };
  for (int order = 1; const Skill& skill : outcome.order_skills) {
    add_row(fmt::format("Markov, order {}", order), skill, outcome.markov && outcome.markov->chain.order == order);
    ++order;
  }
  if (outcome.shapley) add_row("Shapley", outcome.shapley->skill, !outcome.shapley->paired_skill);
  if (outcome.shapley && outcome.shapley->paired_skill) {
    add_row("Shapley with pair terms", *outcome.shapley->paired_skill, true);
  }
  return listing;
}

Listing range_listing(const ViewModel& view_model) {
  Listing listing{
      .title = "Range across models",
      .how_to_read = "Each channel's smallest and largest share, and the models that give them.",
      .headings = {
          {"Channel"}, {"Smallest", NumberStyle::Percent}, {"Under"}, {"Largest", NumberStyle::Percent}, {"Under"}}};
  for (const std::size_t channel : view_model.ranked()) {
    const Dispute range = dispute_over(view_model, channel);
    listing.rows.push_back(
        {view_model.name(channel), range.least, model_name(range.least_by), range.most, model_name(range.most_by)});
  }
  return listing;
}

}  // namespace

Section models_section(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Section section{.title = "Models",
                  .paragraphs = disagreements(view_model, 2),
                  .figures = {view_model.linked(shares_figure(view_model))}};
  if (outcome.markov) {
    section.figures.push_back(view_model.linked(removal_figure(view_model, *outcome.markov)));
    if (!view_model.settings.separate_solo && sum_of(outcome.profile.parts.alone) > 0) {
      section.figures.back().actions.push_back(
          {.label = "Give channels the conversions they won alone",
           .help = "Markov gives a channel that converts alone less than its own conversions. "
                   "This runs again, crediting those to it in full.",
           .kind = ActionKind::Rerun,
           .changes = {{"separate-solo", true}}});
    }
  }
  if (Listing skills = skill_listing(outcome); !skills.rows.empty()) section.listings.push_back(std::move(skills));
  if (view_model.credible_models().size() > 1) section.listings.push_back(view_model.linked(range_listing(view_model)));
  if (outcome.shapley && !outcome.shapley->synergies.empty()) add_synergy(view_model, *outcome.shapley, section);
  return section;
}

}  // namespace assay::attribution
