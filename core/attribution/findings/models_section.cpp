#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

Figure shares_figure(const Scene& scene) {
  const auto channels = scene.leading(scene.ranked(), 12);
  HeatMap map{.row_names = scene.names(channels),
              .value = {fmt::format("Share of credited {}", scene.measure_name()), NumberStyle::Percent, 0.0},
              .row_title = "Channel",
              .column_title = "Model"};
  const std::vector<const ModelCredit*> models = scene.credible_models();
  for (const ModelCredit* model : models) map.column_names.push_back(model_name(model->model));
  for (const std::size_t channel : channels) {
    for (const ModelCredit* model : models)
      map.values.push_back(static_cast<float>(scene.share(*model, channel).value));
  }
  return {.id = "shares",
          .title = "Each channel's share under each model",
          .how_to_read = "A row of one shade is a channel on which the models agree." +
                         shown_of(channels.size(), scene.ranked().size()),
          .plot = std::move(map)};
}

Figure removal_figure(const Scene& scene, const MarkovOutcome& markov) {
  const std::vector<double>& effects = markov.removal_effects[scene.measure()];
  const auto channels =
      scene.leading(in_descending_order(effects.size(), [&](std::size_t i) { return effects[i]; }), 12);
  BarSeries bars{.name = "Removal effect"};
  for (const std::size_t channel : channels) {
    add_bar(bars, markov.removal_bounds[scene.measure()].around(effects[channel], channel));
    bars.inks.push_back(ink_of(channel));
  }
  return {.id = "removal",
          .title = fmt::format("Removal effects (Markov, order {})", markov.chain.order),
          .how_to_read =
              "What the chain loses when every journey that reaches the channel stops there. They add up to "
              "more than 100%, for a journey can need several channels." +
              shown_of(channels.size(), effects.size()),
          .plot = BarPlot{.categories = scene.names(channels),
                          .value = {fmt::format("Share of {} lost", scene.measure_name()), NumberStyle::Percent},
                          .series = {std::move(bars)},
                          .category_title = "Channel"}};
}

Listing skill_listing(const Outcome& outcome) {
  Listing listing{
      .title = outcome.has_nulls() ? "How well paths predict conversion" : "How well each order predicts the paths",
      .how_to_read = outcome.has_nulls()
                         ? "Measured on held-out journeys. The gain is the share of the log loss saved "
                           "against giving every journey the average rate. An AUC of 0.5 is a coin toss."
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
  if (outcome.shapley && outcome.shapley->paired_skill)
    add_row("Shapley with pair terms", *outcome.shapley->paired_skill, true);
  return listing;
}

Listing range_listing(const Scene& scene) {
  Listing listing{
      .title = "Range across models",
      .how_to_read = "Each channel's smallest and largest share, and the models that give them.",
      .headings = {
          {"Channel"}, {"Smallest", NumberStyle::Percent}, {"Under"}, {"Largest", NumberStyle::Percent}, {"Under"}}};
  for (const std::size_t channel : scene.ranked()) {
    const Dispute range = dispute_over(scene, channel);
    listing.rows.push_back(
        {scene.name(channel), range.least, model_name(range.least_by), range.most, model_name(range.most_by)});
  }
  return listing;
}

}  // namespace

Section models_section(const Scene& scene) {
  const Outcome& outcome = scene.outcome();
  Section section{
      .title = "Models", .paragraphs = disagreements(scene, 3), .figures = {scene.linked(shares_figure(scene))}};
  if (outcome.markov) {
    section.figures.push_back(scene.linked(removal_figure(scene, *outcome.markov)));
    if (!value_of<bool>(outcome.settings, "separate-solo") && sum_of(outcome.profile.parts.alone) > 0) {
      section.actions.push_back({.label = "Keep one-channel journeys out of the chain",
                                 .help = "Markov gives a channel that converts alone less than its own conversions. "
                                         "This runs again, crediting those to it in full.",
                                 .kind = ActionKind::Rerun,
                                 .changes = {{"separate-solo", true}}});
    }
  }
  if (Listing skills = skill_listing(outcome); !skills.rows.empty()) section.listings.push_back(std::move(skills));
  if (scene.credible_models().size() > 1) section.listings.push_back(scene.linked(range_listing(scene)));
  return section;
}

}  // namespace assay::attribution
