#include <algorithm>
#include <numeric>

#include "core/analysis/series.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

Figure effects_figure(const ViewModel& view_model) {
  const MetricResult& metric = view_model.outcome.scorecard.front();
  const std::string title = "Change in " + view_model.measure();
  BarPlot plot{.value = {title, change_style(metric)}, .series = {{.name = "Change"}}};
  for (const ArmOutcome& arm : view_model.outcome.arms) {
    plot.categories.push_back(view_model.arm_label(arm.name));
    add_bar(plot.series.front(), metric.best_estimate(view_model.index_of(arm)));
    plot.series.front().inks.push_back(view_model.arm_ink(arm));
  }
  return {.id = "effects",
          .title = metric.adjusting_helps() ? title + ", adjusted" : title,
          .how_to_read =
              "The change for the average person, against the control. One whose interval crosses zero may be chance.",
          .plot = std::move(plot)};
}

Figure lifts_figure(const ViewModel& view_model) {
  BarPlot plot{.value = {"Change as a share of the control's level", NumberStyle::Percent}};
  for (const ArmOutcome& arm : view_model.outcome.arms)
    plot.series.push_back({.name = view_model.arm_label(arm.name), .ink = view_model.arm_ink(arm)});
  for (const MetricResult& metric : view_model.outcome.scorecard) {
    if (std::ranges::all_of(metric.against_control, [](const Contrast& one) { return is_blank(one.lift.value); }))
      continue;
    plot.categories.push_back(metric_label(metric));
    for (std::size_t arm = 0; arm < plot.series.size(); ++arm)
      add_bar(plot.series[arm], metric.against_control[arm].lift);
  }
  return {.id = "lifts",
          .title = "Lift over the control",
          .how_to_read =
              "How much higher each outcome is than in the control: 50% is half as much again. One whose interval "
              "crosses zero may be chance.",
          .plot = std::move(plot)};
}

std::string verdict_on(const Estimate& change) {
  if (!excludes_zero(change)) return "could be chance";
  return change.low > 0 ? "higher" : "lower";
}

std::string how_effects_are_measured(const Outcome& outcome) {
  if (outcome.observational)
    return "The levels are as observed, so their difference mixes the effect with who was chosen. The change allows "
           "for the features.";
  if (!outcome.is_stratified()) return "The change is the difference between the two levels.";
  return fmt::format("The levels are as observed. The change is measured within {}.",
                     study::strata_in_words(outcome.assignment));
}

Listing metric_listing(const ViewModel& view_model, const MetricResult& metric) {
  const Outcome& outcome = view_model.outcome;
  const bool is_rate = !metric.event.empty();
  const bool shows_adjusted = !outcome.observational && !is_blank(metric.against_control.front().adjusted.value);
  const Contrast& first = metric.against_control.front();
  Listing listing{
      .title = in_quotes(metric_label(metric)) + " in each arm",
      .how_to_read = how_effects_are_measured(outcome) + " The lift is that change as a share of the control's.",
      .headings = {{"Arm"},
                   {"Verdict"},
                   {is_rate ? "Rate" : "Mean", is_rate ? NumberStyle::Percent : NumberStyle::Plain},
                   {"Change", change_style(metric)},
                   {"Lift", NumberStyle::Percent}},
      .rows = {{view_model.arm_label(control_arm), "control", first.base_level, "", ""}}};
  if (shows_adjusted) {
    listing.headings.push_back({"Adjusted change", change_style(metric)});
    listing.how_to_read += " The adjusted change allows for what was known beforehand, which can make it more precise.";
    listing.rows.back().emplace_back("");
  }
  listing.headings.push_back({"People", NumberStyle::Count});
  listing.rows.back().emplace_back(static_cast<double>(first.base_rows));
  for (std::size_t arm = 0; arm < metric.against_control.size(); ++arm) {
    const Contrast& contrast = metric.against_control[arm];
    listing.rows.push_back({view_model.arm_label(contrast.arm), verdict_on(metric.best_estimate(arm)), contrast.level,
                            contrast.effect, contrast.lift});
    if (shows_adjusted) listing.rows.back().emplace_back(contrast.adjusted);
    listing.rows.back().emplace_back(static_cast<double>(contrast.rows));
  }
  return listing;
}

Listing pairs_listing(const ViewModel& view_model) {
  Listing listing{
      .title = "Treatments against each other",
      .how_to_read = "The intervals are wide enough for all these comparisons to hold together, 95 times in 100.",
      .headings = {
          {"Outcome"}, {"Treatment"}, {"Against"}, {"Difference"}, {"Lift", NumberStyle::Percent}, {"Verdict"}}};
  for (const MetricResult& metric : view_model.outcome.scorecard) {
    for (const Contrast& pair : metric.between_treatments) {
      // Rates and amounts share this column, so it cannot have one style.
      listing.rows.push_back({metric_label(metric), view_model.arm_label(pair.arm), view_model.arm_label(pair.base),
                              in_words(pair.effect, change_style(metric)), pair.lift, verdict_on(pair.effect)});
    }
  }
  return listing;
}

}  // namespace

Action next_test_action(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  const MetricResult& metric = outcome.scorecard.front();
  const Contrast& shown = metric.against_control[view_model.index_of(view_model.arm)];
  Values known = {{"treatments", static_cast<double>(outcome.arms.size())}};
  const auto put = [&](const std::string& key, double number) {
    const double scale = number == 0 ? 1 : std::pow(10.0, 2 - std::floor(std::log10(std::abs(number))));
    if (std::isfinite(number)) known[key] = std::round(number * scale) / scale;  // three digits, to be edited
  };
  put(outcome.binary() ? "rate" : "mean", shown.base_level);
  if (!outcome.binary()) put("deviation", metric.deviation);
  // A lift that has only just passed is likely to be overstated, and a test that is sized by it too small.
  if (excludes_zero(shown.lift))
    put("lift", std::midpoint(shown.lift.value, shown.lift.low > 0 ? shown.lift.low : shown.lift.high));
  put("per-day", outcome.rows_per_day);
  if (outcome.cluster_size > 1) {
    put("cluster-size", outcome.cluster_size);
    put("correlation", std::clamp((metric.design_effect - 1) / (outcome.cluster_size - 1), 0.0, 1.0));
  }
  return {.label = "Plan the next test",
          .help = "Works out how many people a test like this one needs, and assigns them at random.",
          .kind = ActionKind::Start,
          .target = "sample-size",
          .changes = std::move(known)};
}

Section scorecard_section(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Section section{
      .title = "Scorecard", .actions = {next_test_action(view_model)}, .figures = {effects_figure(view_model)}};
  if (Figure lifts = lifts_figure(view_model); !std::get<BarPlot>(lifts.plot).categories.empty())
    section.figures.push_back(std::move(lifts));
  if (is_blank(outcome.scorecard.front().deviation))
    section.paragraphs = {"Run this analysis again for the lifts and the adjusted effects."};
  for (const MetricResult& metric : outcome.scorecard) section.listings.push_back(metric_listing(view_model, metric));
  if (!outcome.scorecard.front().between_treatments.empty()) section.listings.push_back(pairs_listing(view_model));
  return section;
}

}  // namespace assay::uplift
