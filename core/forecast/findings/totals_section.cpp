#include <algorithm>

#include "core/analysis/series.h"
#include "core/analysis/view.h"
#include "core/forecast/exports.h"
#include "core/forecast/findings/sections.h"

namespace assay::forecast {
namespace {

std::string remark_on(const Outcome& outcome, const Outlook& outlook) {
  if (outlook.end() < outcome.end) return "Ended " + outcome.calendar.period_name(outlook.end() - 1);
  if (outlook.regime == Regime::MostlyZero) return "Often zero";
  return outlook.regime == Regime::Young ? "Short history" : "";
}

Listing totals_listing(const ViewModel& view_model) {
  constexpr std::size_t most_listed = 1'000;
  const Outcome& outcome = view_model.outcome;
  std::vector<const Outlook*> outlooks = view_model.outlooks();
  std::stable_sort(
      outlooks.begin() + std::ssize(outcome.totals), outlooks.end(), [&](const Outlook* one, const Outlook* other) {
        return outcome.over(*one, view_model.periods).value > outcome.over(*other, view_model.periods).value;
      });
  Listing listing{
      .title = "Each series over the next " + view_model.span(view_model.periods),
      .how_to_read =
          "Largest first; click one to draw it. The bands of the series do not add up to the band of their total.",
      .headings = {{"Series"},
                   {"Expected (80% band)"},
                   {view_model.span(view_model.periods_back()) + " earlier"},
                   {"Note"}},
      .pick_key = "show",
      .highlight = view_model.shown.name};
  for (const Outlook* outlook : std::span(outlooks).first(std::min(most_listed, outlooks.size()))) {
    listing.rows.push_back({outlook->name, outcome.over(*outlook, view_model.periods), view_model.earlier(*outlook),
                            remark_on(outcome, *outlook)});
  }
  if (std::ranges::all_of(outlooks, [&](const Outlook* outlook) { return remark_on(outcome, *outlook).empty(); })) {
    listing.headings.pop_back();
    for (std::vector<Cell>& row : listing.rows) row.pop_back();
  }
  return listing;
}

}  // namespace

Section totals_section(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  const std::string word = outcome.adds_up() ? "Total" : "Average";
  Series running{
      .name = word + ", with its 80% band", .mark = outcome.horizon > 1 ? Mark::Line : Mark::Points, .ink = mean_ink};
  for (std::size_t periods = 1; periods <= outcome.horizon; ++periods) {
    add_point(running, static_cast<double>(periods), outcome.over(view_model.shown, periods));
  }
  const auto periods = static_cast<double>(view_model.periods);
  Section section = view_model.section(word + "s");
  section.controls.push_back(view_control(view_schema().fields(), "periods", periods));
  section.controls.back().max = outcome.horizon;
  section.actions = {export_action(totals_export)};
  section.figures = {{.id = "totals",
                      .title = fmt::format("{} from now on: {}", word, view_model.shown.name),
                      .how_to_read =
                          "The means of the coming periods together. The band allows for misses that last, and that "
                          "series share. Drag the line to another period.",
                      .plot = XyPlot{.x = {.title = fmt::format("Periods ahead ({}s)", outcome.calendar.period_word())},
                                     .y = {.title = word},
                                     .series = {std::move(running)},
                                     .markers = {{view_model.span(view_model.periods), periods, "periods"}}},
                      .width = FigureWidth::Full}};
  if (outcome.series.size() > 1) section.listings = {totals_listing(view_model)};
  return section;
}

}  // namespace assay::forecast
