#include <algorithm>

#include "core/analysis/series.h"
#include "core/evaluate/names.h"
#include "core/uplift/findings/plans.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

Figure effects_figure(const ViewModel& view_model) {
  BarPlot plot{.value = view_model.effect_axis("Average"), .series = {{.name = "Average " + view_model.effect_word()}}};
  for (const ArmOutcome& arm : view_model.outcome.arms) {
    plot.categories.push_back(view_model.arm_label(arm.name));
    add_bar(plot.series.front(), arm.effect);
    plot.series.front().inks.push_back(view_model.arm_ink(arm));
  }
  return {.id = "effects",
          .title = "Average " + view_model.effect_word(),
          .how_to_read =
              "The change for the average person, against the control. An effect whose 95% interval crosses zero may "
              "be chance.",
          .plot = std::move(plot)};
}

Figure balance_figure(const ViewModel& view_model) {
  constexpr double slight = 0.1;
  const GroupEffect& sizes = view_model.arm.raw;
  BarPlot plot{.value = {"Treated less control (standard deviations)", NumberStyle::Signed, -slight, slight},
               .series = {{.name = "As observed", .ink = neutral_ink}, {.name = "After weighting"}}};
  for (const Imbalance& imbalance : view_model.arm.balance) {
    plot.categories.push_back(imbalance.label);
    plot.series[0].values.push_back(imbalance.difference);
    plot.series[1].values.push_back(imbalance.weighted);
    if (std::max(std::abs(imbalance.difference), std::abs(imbalance.weighted)) > slight)
      plot.value.min = plot.value.max = std::nullopt;
  }
  std::string advice = "After weighting, each should be within about 0.1 of zero.";
  if (!view_model.outcome.observational && !view_model.outcome.is_stratified()) {
    plot.series.pop_back();
    advice = fmt::format("With independent rows, chance alone puts one feature in twenty beyond ±{}.",
                         in_words(z_95 * std::sqrt(1.0 / sizes.treated + 1.0 / sizes.control)));
  }
  if (view_model.arm.population() != Population::Everyone) advice += " Only rows with counterparts in both arms count.";
  return {.id = "balance",
          .title = "Balance",
          .how_to_read = "How the treated differ from the control, least alike features first. " + advice,
          .plot = std::move(plot)};
}

Figure overlap_figure(const ViewModel& view_model) {
  const auto series_of = [](std::string name, Ink ink, const std::vector<double>& shares) {
    Series series{.name = std::move(name), .mark = Mark::LineAndPoints, .ink = ink, .y = shares};
    for (std::size_t bin = 0; bin < overlap_bins; ++bin)
      series.x.push_back((static_cast<double>(bin) + 0.5) / overlap_bins);
    return series;
  };
  return {.id = "overlap",
          .title = "Overlap",
          .how_to_read =
              "How likely each row was to be treated, judging by its features. Effects can be measured only where both "
              "arms have rows.",
          .plot = XyPlot{.x = {"Chance of being treated", NumberStyle::Percent, 0, 1},
                         .y = {"Share of the arm", NumberStyle::Percent, 0},
                         .series = {series_of(view_model.arm_label(view_model.arm.name),
                                              view_model.arm_ink(view_model.arm), view_model.arm.overlap->treated),
                                    series_of(view_model.arm_label(view_model.outcome.control), neutral_ink,
                                              view_model.arm.overlap->control)}}};
}

std::string how_effects_are_measured(const Outcome& outcome) {
  if (outcome.observational)
    return "The plain difference mixes the effect with who was chosen. The effect allows for the features.";
  if (!outcome.is_stratified()) return "The effect is the difference between an arm's mean and the control's.";
  return fmt::format(
      "The plain difference mixes the effect with where more were treated. The effect is measured within {}.",
      study::strata_in_words(outcome.assignment));
}

Listing arms_listing(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  const bool is_adjusted = outcome.observational || outcome.is_stratified();
  Listing listing{
      .title = "Arms",
      .how_to_read = how_effects_are_measured(outcome),
      .headings = {{"Arm"},
                   {"Rows", NumberStyle::Count},
                   {(outcome.binary() ? "Rate of " : "Mean of ") + view_model.measure(), view_model.level_style()},
                   {view_model.effect_title(), view_model.effect_style()}}};
  if (is_adjusted)
    listing.headings.push_back(
        {outcome.wants_less ? "Plain reduction" : "Plain difference", view_model.effect_style()});
  if (view_model.arm.assessment) listing.headings.push_back({"Targeting helps"});
  const std::string control = view_model.arm_label(outcome.control);
  const GroupEffect& first = outcome.arms.front().raw;
  listing.rows.push_back({evaluate::has_word(control, "control") ? control : control + " (control)",
                          static_cast<double>(first.control), view_model.level(first.control_mean)});
  for (const ArmOutcome& arm : outcome.arms) {
    listing.rows.push_back({view_model.arm_label(arm.name), static_cast<double>(arm.raw.treated),
                            view_model.level(arm.raw.treated_mean), arm.effect});
    if (is_adjusted) listing.rows.back().emplace_back(arm.raw.effect);
    listing.rows.back().emplace_back(arm.targeting_helps() ? "yes" : "no evidence");
  }
  for (std::vector<Cell>& row : listing.rows) row.resize(listing.headings.size());
  return listing;
}

}  // namespace

Section experiment_section(const ViewModel& view_model) {
  Section section = view_model.section("Experiment");
  section.actions = study::include_actions(view_model.outcome.screening, view_model.outcome.included);
  if (!view_model.arm.assessment) section.actions.push_back(scores_action());
  section.figures = {effects_figure(view_model)};
  if (!view_model.arm.balance.empty()) section.figures.push_back(balance_figure(view_model));
  if (view_model.arm.overlap) section.figures.push_back(overlap_figure(view_model));
  section.listings = {arms_listing(view_model)};
  if (!view_model.outcome.screening.left_out.empty())
    section.listings.push_back(study::left_out_listing(view_model.outcome.screening));
  return section;
}

}  // namespace assay::uplift
