#include <algorithm>

#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

/// In standard deviations.
constexpr double slight_imbalance = 0.1;

bool arms_are_weighted(const Outcome& outcome) { return outcome.observational || outcome.is_stratified(); }

double chance_imbalance(const GroupEffect& sizes) {
  return z_95 * std::sqrt(1.0 / sizes.treated + 1.0 / sizes.control);
}

std::string balance_verdict(const ViewModel& view_model) {
  const bool is_weighted = arms_are_weighted(view_model.outcome);
  const double limit =
      is_weighted ? slight_imbalance : std::max(slight_imbalance, chance_imbalance(view_model.arm.raw));
  Names unlike;
  for (const Imbalance& imbalance : view_model.arm.balance) {
    if (std::abs(is_weighted ? imbalance.weighted : imbalance.difference) > limit) unlike.push_back(imbalance.label);
  }
  if (unlike.empty()) {
    return is_weighted ? "After weighting, they are alike in every feature shown."
                       : "Every difference shown is slight, or within what chance gives.";
  }
  if (is_weighted) return fmt::format("After weighting, they still differ in {}.", quoted_list(unlike, 3));
  return fmt::format("They differ in {}. Chance alone does that to one feature in twenty at most.",
                     quoted_list(unlike, 3));
}

Figure balance_figure(const ViewModel& view_model) {
  // In per cent, one decimal suits every label.
  constexpr double reach = 100 * slight_imbalance;
  BarPlot plot{.value = {"Treated less control (% of a standard deviation)", NumberStyle::Count, -reach, reach},
               .series = {{.name = "As observed", .ink = neutral_ink}, {.name = "After weighting"}}};
  for (const Imbalance& imbalance : view_model.arm.balance) {
    plot.categories.push_back(imbalance.label);
    plot.series[0].values.push_back(100 * imbalance.difference);
    plot.series[1].values.push_back(100 * imbalance.weighted);
    if (std::max(std::abs(imbalance.difference), std::abs(imbalance.weighted)) > slight_imbalance)
      plot.value.min = plot.value.max = std::nullopt;
  }
  std::string advice = "After weighting, each should be within about 10% of zero.";
  if (!arms_are_weighted(view_model.outcome)) {
    plot.series.pop_back();
    advice = fmt::format("With independent rows, chance alone puts one feature in twenty beyond ±{}%.",
                         in_words(100 * chance_imbalance(view_model.arm.raw), NumberStyle::Count));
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

}  // namespace

Section checks_section(const ViewModel& view_model) {
  Section section = view_model.section("Checks");
  section.paragraphs = {"A comparison is fair only if the arms were alike before the treatment."};
  if (!view_model.arm.balance.empty()) {
    section.paragraphs.front() += " " + balance_verdict(view_model);
    section.figures.push_back(balance_figure(view_model));
  }
  if (view_model.arm.overlap) section.figures.push_back(overlap_figure(view_model));
  // As the main button, using a column that was left out would look like advice.
  std::vector<Action>& buttons = section.figures.empty() ? section.actions : section.figures.back().actions;
  buttons = study::include_actions(view_model.outcome.screening, view_model.outcome.included);
  if (!view_model.outcome.screening.left_out.empty())
    section.listings.push_back(study::left_out_listing(view_model.outcome.screening));
  return section;
}

}  // namespace assay::uplift
