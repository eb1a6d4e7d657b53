#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/analysis/series.h"
#include "core/base/wording.h"
#include "core/boosting/findings/plots.h"
#include "core/boosting/follow_ups/monitor.h"
#include "core/evaluate/reporting.h"

namespace assay::boosting {
namespace {

std::string shifts_in_words(const Monitoring& monitoring) {
  const Names moved = evaluate::moved_columns(monitoring.shifts);
  if (moved.empty()) return fmt::format("No input has clearly shifted in the {}.", counted(monitoring.rows, "new row"));
  return fmt::format("{} {} shifted since training.", quoted_list(moved, 4), moved.size() == 1 ? "has" : "have");
}

std::string refresh_in_words(const RefreshTest& test) {
  if (!test.is_taken) return "A refresh does no better on the new rows, so the model stays as it was.";
  if (test.gain.low > 0) return "The refreshed model beats the old one on the new rows.";
  return "Either model will do: the refreshed one is ahead on the new rows by no more than luck would give.";
}

Figure shift_figure(const evaluate::Shift& shift, std::size_t place) {
  return {.id = fmt::format("shift-{}", place + 1),
          .title = shift.column + (shift.has_moved ? " has shifted" : " has not clearly shifted"),
          .how_to_read = shift.largest_change() + ".",
          .plot = BarPlot{.categories = shift.bands,
                          .value = {"Share of rows", NumberStyle::Percent},
                          .series = {{.name = "Training", .ink = neutral_ink, .values = shift.before},
                                     {.name = "New rows", .values = shift.now}}}};
}

Section shifts_section(const Monitoring& monitoring, const std::string& chosen) {
  constexpr std::size_t most_bars = 10;
  constexpr std::size_t most_listed = 200;
  constexpr std::size_t most_plots = 5;
  BarPlot plot{.value = {"Rows that have moved", NumberStyle::Percent}, .series = {{.name = "Moved"}}};
  Listing listing{.title = "Every input",
                  .how_to_read =
                      "A shift counts if it is beyond chance and its stability index is at least 0.05. It "
                      "matters more where the model relies on the input. Dates always move, and are left out.",
                  .headings = {{"Input"},
                               {"Shifted"},
                               {"Rows moved", NumberStyle::Percent},
                               {"Stability index"},
                               {"Model's reliance", NumberStyle::Percent}},
                  .pick_key = "feature",
                  .highlight = chosen};
  std::vector<evaluate::Shift> plotted;
  for (std::size_t i = 0; i < monitoring.shifts.size(); ++i) {
    const evaluate::Shift& shift = monitoring.shifts[i];
    if (shift.column == chosen || i == 0 || (shift.has_moved && i < most_plots)) {
      plotted.insert(shift.column == chosen ? plotted.begin() : plotted.end(), shift);
    }
    if (i < most_listed) {
      listing.rows.push_back({shift.column, std::string(shift.has_moved ? "yes" : "no"), shift.moved_share(),
                              shift.stability_index, monitoring.reliance[i]});
    }
    if (i >= most_bars) continue;
    plot.categories.push_back(shift.column);
    plot.series[0].values.push_back(shift.moved_share());
    plot.series[0].inks.push_back(shift.has_moved ? loss_ink : neutral_ink);
  }
  Section section{
      .title = "Shifts",
      .figures = {{.id = "shifts",
                   .title = "How far each input has moved",
                   .how_to_read = "Grey is within chance, or too small to matter. Click an input to plot it.",
                   .plot = std::move(plot),
                   .pick_key = "feature"}},
      .listings = {std::move(listing)}};
  for (std::size_t place = 0; place < plotted.size(); ++place)
    section.figures.push_back(shift_figure(plotted[place], place));
  return section;
}

Section quality_section(const Monitoring& monitoring) {
  Section section{.title = "Quality",
                  .listings = {evaluate::metrics_listing(monitoring.metrics, monitoring.tested_metrics)}};
  section.listings[0].title = "Quality on the new rows, before any refresh";
  section.listings[0].headings = {{"Measure"}, {"New rows"}, {"When tested"}, {"Meaning"}};
  if (monitoring.bands.empty()) return section;
  Series bands{.name = "New rows", .mark = Mark::Points};
  for (const PredictionBand& band : monitoring.bands) add_point(bands, band.predicted, band.actual);
  const NumberStyle style =
      monitoring.metrics.front().metric == evaluate::Metric::Auc ? NumberStyle::Percent : NumberStyle::Plain;
  const std::vector<double> ends{bands.x.front(), bands.x.back()};
  section.figures = {{.id = "new-calibration",
                      .title = "Predicted against actual " + monitoring.target,
                      .how_to_read = "Each dot is a band of new rows with like predictions. Where its whisker misses "
                                     "the line, they no longer hold.",
                      .plot = XyPlot{.x = {"Predicted", style},
                                     .y = {"Actual", style},
                                     .series = {bands, reference_line("As predicted", ends, ends)}}}};
  return section;
}

}  // namespace

Findings monitor_findings(const Monitoring& monitoring, const Values& view) {
  Findings findings{.headline = shifts_in_words(monitoring), .lead_figures = {"shifts"}, .notes = monitoring.notes};
  const auto lead_with = [&](std::string sentence) {
    findings.summary.insert(findings.summary.begin(), std::exchange(findings.headline, std::move(sentence)));
  };
  findings.sections = {shifts_section(monitoring, value_of<std::string>(view, "feature"))};
  findings.caveats = {
      "Inputs are compared one by one. How they bear on the outcome can change while none of them shifts."};
  findings.method = {
      "Each input is cut into tenths or its commonest values, and tested by Pearson's chi-squared at 1% across all "
      "inputs."};
  if (monitoring.metrics.empty()) {
    findings.summary = {fmt::format("The new rows have no {}, so the model's quality on them is not known yet.",
                                    in_quotes(monitoring.target))};
    return findings;
  }
  lead_with(monitoring.verdict);
  findings.sections.push_back(quality_section(monitoring));
  if (!monitoring.bands.empty()) findings.lead_figures.emplace_back("new-calibration");
  if (const auto& test = monitoring.refresh) {
    lead_with(refresh_in_words(*test));
    const evaluate::MetricDescription& metric = evaluate::describe(test->metric);
    findings.key_figures = {
        {metric.label + ", old model", test->old_error, metric.style, metric.help},
        {metric.label + ", refreshed", test->new_error, metric.style, metric.help},
        {"Improvement", test->gain, NumberStyle::Signed, "It is real if its interval stays above zero."}};
    findings.summary.emplace_back("Score further tables from here.");
    findings.method.emplace_back(
        "The refresh keeps the old model's scores and adds a shrunken correction. Each new row was predicted by a "
        "correction that had not seen it, in five folds.");
  } else if (monitoring.can_refresh) {
    findings.actions = {
        {.label = "Refresh the model",
         .help = "Adds a small correction from the new rows, and tests whether that beats the old model.",
         .kind = ActionKind::Rerun,
         .changes = {{"refresh", true}}}};
  }
  return findings;
}

}  // namespace assay::boosting
