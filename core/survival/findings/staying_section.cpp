#include <algorithm>

#include "core/analysis/series.h"
#include "core/base/round_step.h"
#include "core/survival/findings/sections.h"

namespace assay::survival {
namespace {

Series step_series(std::string name, Ink ink, const KaplanMeier& curve, double longest) {
  constexpr std::size_t most_steps = 150;
  Series series{.name = std::move(name), .ink = ink};
  Estimate last{1, 1, 1};
  add_point(series, 0, last);
  const bool has_many = curve.steps().size() > most_steps;
  for (std::size_t i = 0; i < std::min(most_steps, curve.steps().size()); ++i) {
    const double time = has_many ? longest * static_cast<double>(i + 1) / (most_steps + 1) : curve.steps()[i].time;
    if (!has_many) add_point(series, time, last);
    last = curve.estimate(time);
    add_point(series, time, last);
  }
  add_point(series, longest, curve.estimate(longest));
  return series;
}

std::string verdict_on(const Comparison& comparison) {
  const double p = comparison.test.p;
  const std::string test = "log-rank test, " + p_in_words(p);
  if (p < 0.05)
    return fmt::format("The groups of {} differ by more than chance ({}).", in_quotes(comparison.column), test);
  return fmt::format(
      "Over the whole time, no group of {} clearly goes sooner ({}). Curves that cross can still differ.",
      in_quotes(comparison.column), test);
}

}  // namespace

Section staying_section(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  const Comparison comparison = compare_groups(outcome, view_model.table, view_model.view);
  XyPlot plot{
      .x = view_model.time_axis(), .y = staying_axis(), .markers = {{"Horizon", view_model.horizon, "horizon"}}};
  Listing groups{.title = "Groups",
                 .how_to_read = "A dash means that no row of the group has been watched for long enough.",
                 .headings = {{"Group"},
                              {"Rows", NumberStyle::Count},
                              {"Gone", NumberStyle::Count},
                              {"Still there after " + view_model.span(view_model.horizon), NumberStyle::Percent},
                              {"Half gone by"}},
                 .size_column = 1};
  Listing watched{.title = "Numbers at risk",
                  .how_to_read = "The rows still there and watched at each time. A curve is unsure where they are few.",
                  .headings = {{"Group"}},
                  .size_column = 1};
  const double longest = outcome.spells.durations.back();
  const double step = round_step(longest / 8);
  std::vector<double> times;
  for (double count = 0; count * step <= longest; ++count) times.push_back(count * step);
  for (const double time : times) watched.headings.push_back({fmt::format("At {:g}", time), NumberStyle::Count});

  const auto add = [&](const std::string& name, Ink ink, const Spells& spells, const KaplanMeier& curve) {
    plot.series.push_back(step_series(name, ink, curve, spells.durations.back()));
    groups.rows.push_back({name, static_cast<double>(spells.size()), static_cast<double>(spells.events()),
                           curve.estimate(view_model.horizon), curve.median()});
    watched.rows.push_back({name});
    for (const double time : times) watched.rows.back().emplace_back(static_cast<double>(at_risk(spells, time)));
  };
  add("All rows", comparison.names.empty() ? 0 : neutral_ink, outcome.spells, view_model.curve);
  for (std::size_t i = 0; i < comparison.names.size(); ++i) {
    add(comparison.names[i], static_cast<Ink>(i), comparison.groups[i],
        KaplanMeier(comparison.groups[i], outcome.design_effect));
  }

  Section section{.title = "Staying", .controls = {view_model.horizon_control()}};
  if (std::vector<Choice> choices = comparison_choices(outcome, view_model.table); choices.size() > 1) {
    section.controls.push_back(view_model.control("by", comparison.column, std::move(choices)));
  }
  if (comparison.names.size() > 1) section.paragraphs = {verdict_on(comparison)};
  section.figures = {
      {.id = "staying",
       .title = comparison.names.empty() ? "How long rows stay" : "How long rows stay, by " + comparison.column,
       .how_to_read = "The share still there as time passes (Kaplan-Meier), with its 95% band. A row counts "
                      "for as long as it has been watched. Drag the horizon.",
       .plot = std::move(plot),
       .width = FigureWidth::Full}};
  section.listings = {std::move(groups), std::move(watched)};
  return section;
}

}  // namespace assay::survival
