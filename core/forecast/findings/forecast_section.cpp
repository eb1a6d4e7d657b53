#include <algorithm>

#include "core/analysis/series.h"
#include "core/forecast/exports.h"
#include "core/forecast/findings/sections.h"

namespace assay::forecast {

Section forecast_section(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  const Outlook& shown = view_model.shown;
  const Mark mark = outcome.horizon > 1 ? Mark::Line : Mark::Points;
  Series wide{.name = "95% band", .mark = mark, .ink = forecast_ink};
  Series likely{.name = "Forecast, with its 80% band", .mark = mark, .ink = forecast_ink};
  Series means{.name = "Mean", .mark = Mark::DashedLine, .ink = mean_ink};
  Listing listing{.title = "Each " + outcome.calendar.period_word(),
                  .how_to_read =
                      "The forecast is the median: as likely too high as too low. The mean is what adds up, so order "
                      "stock by that.",
                  .headings = {{"Period"}, {"Forecast (80% band)"}, {"Mean"}}};
  bool is_skewed = false;
  for (std::size_t step = 0; step < outcome.horizon; ++step) {
    const double time = outcome.calendar.times[shown.end() + step];
    const Estimate forecast{shown.median[step], shown.likely.low[step], shown.likely.high[step]};
    add_point(wide, time, Estimate{forecast.value, shown.wide.low[step], shown.wide.high[step]});
    add_point(likely, time, forecast);
    add_point(means, time, shown.mean[step]);
    is_skewed = is_skewed || std::abs(shown.mean[step] - forecast.value) > 0.05 * (forecast.high - forecast.low);
    listing.rows.push_back({outcome.calendar.period_name(shown.end() + step), forecast, shown.mean[step]});
  }
  const std::size_t history =
      std::clamp<std::size_t>(std::max<std::size_t>(4 * outcome.horizon, 3 * outcome.calendar.season()), 48, 1'500);
  XyPlot plot{.x = view_model.time_axis(),
              .y = view_model.value_axis(),
              .series = {view_model.past_series(shown, history), std::move(likely), std::move(wide)}};
  if (is_skewed) plot.series.push_back(std::move(means));

  Section section = view_model.section("Forecast");
  if (shown.regime == Regime::MostlyZero)
    section.paragraphs = {"This series is often zero, so the median says little. Plan by the mean."};
  if (shown.regime == Regime::Young) section.paragraphs = {"This series is too short to show a season of its own."};
  section.actions = {export_action(forecasts_export)};
  section.figures = {
      {.id = "forecast",
       .title = view_model.subject(),
       .how_to_read = "The past, and the forecast after it. Four values in five should fall in the darker band, and "
                      "19 in 20 in the lighter.",
       .plot = std::move(plot),
       .width = FigureWidth::Full}};
  section.listings = {std::move(listing)};
  return section;
}

}  // namespace assay::forecast
