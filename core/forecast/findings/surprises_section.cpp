#include <map>

#include "core/analysis/series.h"
#include "core/forecast/findings/sections.h"

namespace assay::forecast {

Section surprises_section(const ViewModel& view_model) {
  constexpr std::size_t most_points = 2'000;
  const Outcome& outcome = view_model.outcome;
  const auto series_of = [&](const Surprise& surprise) { return &outcome.series[surprise.series]; };
  const Outlook& drawn =
      contains(outcome.surprises, &view_model.shown, series_of) ? view_model.shown : *series_of(outcome.surprises[0]);
  Series past = view_model.past_series(drawn, most_points);
  Series marked{.name = "Surprising", .mark = Mark::Points, .ink = loss_ink};
  Listing listing{.title = "Surprising values",
                  .how_to_read =
                      "The most surprising first. Correct any that is a mistake; one that will come again belongs in a "
                      "column that is known in advance.",
                  .headings = {{"Series"}, {"Period"}, {"Value"}, {"Expected"}},
                  .pick_key = "show",
                  .highlight = drawn.name};
  std::map<double, double> in_order;
  for (const Surprise& surprise : outcome.surprises) {
    const Outlook& outlook = *series_of(surprise);
    const double value = outlook.past[surprise.period - outlook.first];
    const double time = outcome.calendar.times[surprise.period];
    if (&outlook == &drawn && time >= past.x.front()) in_order[time] = value;
    listing.rows.push_back({outlook.name, outcome.calendar.period_name(surprise.period), value, surprise.expected});
  }
  for (const auto& [time, value] : in_order) add_point(marked, time, value);
  return {
      .title = "Surprises",
      .figures =
          {{.id = "surprises",
            .title = "Surprising values: " + drawn.name,
            .how_to_read =
                "Values far from what their neighbours and the season suggest. The forecast gives them little weight.",
            .plot = XyPlot{.x = view_model.time_axis(),
                           .y = view_model.value_axis(),
                           .series = {std::move(past), std::move(marked)}},
            .width = FigureWidth::Full}},
      .listings = {std::move(listing)}};
}

}  // namespace assay::forecast
