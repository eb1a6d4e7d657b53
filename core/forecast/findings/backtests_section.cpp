#include <algorithm>

#include "core/analysis/series.h"
#include "core/forecast/findings/sections.h"

namespace assay::forecast {
namespace {

Figure misses_figure(const ViewModel& view_model, const Accuracy& accuracy) {
  const Mark mark = accuracy.misses_ahead.size() > 30 ? Mark::Line : Mark::LineAndPoints;
  Series own{.name = "Forecast", .mark = mark, .ink = forecast_ink, .y = accuracy.misses_ahead};
  for (std::size_t step = 1; step <= own.y.size(); ++step) own.x.push_back(static_cast<double>(step));
  const Series naive{.name = "Repeating " + view_model.naive_words(),
                     .mark = mark,
                     .ink = naive_ink,
                     .x = own.x,
                     .y = accuracy.naive_misses_ahead};
  return {.id = "misses",
          .title = "The miss, by distance ahead",
          .how_to_read = "The average miss for one period of one series, in all the backtests. Lower is better.",
          .plot = XyPlot{
              .x = {.title = fmt::format("Periods ahead ({}s)", view_model.outcome.calendar.period_word())},
              .y = {.title = view_model.outcome.series.size() > 1 ? "Average miss of one series" : "Average miss",
                    .min = 0},
              .series = {std::move(own), naive}}};
}

Figure backtest_figure(const ViewModel& view_model) {
  const Outlook& shown = view_model.shown;
  Series tested{
      .name = "Forecast at the time", .mark = shown.tested.size() > 1 ? Mark::Line : Mark::Points, .ink = forecast_ink};
  for (const double value : shown.tested)
    add_point(tested, view_model.outcome.calendar.times[shown.tested_from + tested.x.size()], value);
  const std::size_t history = std::clamp<std::size_t>(3 * view_model.outcome.horizon, 24, 2'000);
  return {.id = "backtest",
          .title = "One backtest: " + shown.name,
          .how_to_read = "A forecast made without the later values, beside what then happened.",
          .plot = XyPlot{.x = view_model.time_axis(),
                         .y = view_model.value_axis(),
                         .series = {view_model.past_series(shown, history), std::move(tested)}}};
}

}  // namespace

Section backtests_section(const ViewModel& view_model) {
  const Accuracy& accuracy = *view_model.outcome.accuracy;
  Section section = view_model.section("Backtests");
  section.paragraphs = {
      fmt::format("The forecast was made again from {}, each time without what came later, and up to {} ahead.",
                  counted(accuracy.origins, "earlier date"), view_model.span(accuracy.reach))};
  section.figures = {misses_figure(view_model, accuracy)};
  if (!view_model.shown.tested.empty()) section.figures.push_back(backtest_figure(view_model));
  return section;
}

}  // namespace assay::forecast
