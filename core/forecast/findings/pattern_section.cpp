#include <algorithm>
#include <array>

#include "core/analysis/series.h"
#include "core/forecast/findings/sections.h"

namespace assay::forecast {
namespace {

/// What a cycle goes round, and what each of its slots is called.
struct CycleWords {
  std::string lap;
  Names slots;
};

CycleWords words_for(const Cycle& cycle, const Calendar& calendar) {
  constexpr std::array months = {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  constexpr std::array days = {"Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"};
  const auto month_name = [&](double time) {
    return months[static_cast<std::size_t>((month_of(time) % 12 + 12) % 12)];
  };
  const double lap = cycle.is_by_date ? year_seconds : calendar.times[cycle.slots] - calendar.times[0];
  const auto is_about = [&](double seconds) { return calendar.has_dates && std::abs(lap / seconds - 1) < 0.01; };
  const bool is_daily =
      calendar.has_year && calendar.grain == Grain::Hour && cycle.slots == calendar.cycles[0] && !cycle.is_by_date;
  CycleWords words{.lap = "season of " + counted(cycle.slots, calendar.period_word())};
  if (is_about(year_seconds)) words.lap = "year";
  if (is_about(7 * day_seconds)) words.lap = "week";
  if (is_daily) words.lap = "day";
  for (std::size_t slot = 0; slot < cycle.slots; ++slot) {
    const double time = cycle.is_by_date ? (static_cast<double>(slot) + 0.5) * lap / static_cast<double>(cycle.slots)
                                         : calendar.times[slot];
    const double day = std::floor(time / day_seconds);
    const std::string hour = fmt::format("{:02}:00", static_cast<int>((time - day * day_seconds) / hour_seconds));
    std::string name = std::to_string(slot + 1);
    if (is_about(year_seconds)) name = month_name(time);
    if (cycle.is_by_date) name = fmt::format("{:g} {}", day - month_start(month_of(time)) / day_seconds + 1, name);
    if (is_about(7 * day_seconds)) {
      name = days[static_cast<std::size_t>(day - 7 * std::floor(day / 7))] +
             (calendar.grain == Grain::Hour ? " " + hour : "");
    }
    words.slots.push_back(is_daily ? hour : name);
  }
  return words;
}

Figure season_figure(const ViewModel& view_model, const Decomposition& parts, std::size_t index,
                     const CycleWords& words) {
  const double trend = parts.trend.back();
  Series series{.name = "Season", .mark = words.slots.size() <= 24 ? Mark::Columns : Mark::Line, .ink = pattern_ink};
  for (const double effect : parts.profiles[index].effects) {
    add_point(series, static_cast<double>(series.x.size()), parts.value_of(trend + effect) - parts.value_of(trend));
  }
  Axis axis = view_model.value_axis();
  axis.title += ", against the trend";
  axis.style = NumberStyle::Signed;
  return {.id = fmt::format("season-{}", index + 1),
          .title = "Through the " + words.lap,
          .how_to_read = "How far each part usually lies above or below the trend, at today's level.",
          .plot = XyPlot{.y = std::move(axis), .series = {std::move(series)}, .x_names = words.slots}};
}

Listing known_listing(const Outcome& outcome) {
  Listing listing{
      .title = "Known in advance",
      .how_to_read =
          "What went with a column's rise from its lowest to its highest, in a typical series. It is no experiment.",
      .headings = {{"Column"}, {"Change", NumberStyle::Percent}}};
  for (std::size_t i = 0; i < outcome.known_effects.size(); ++i)
    listing.rows.push_back({outcome.reading.known[i], outcome.known_effects[i]});
  return listing;
}

}  // namespace

Section pattern_section(const ViewModel& view_model) {
  constexpr std::size_t most_points = 2'000;
  const Outcome& outcome = view_model.outcome;
  const Outlook& shown = view_model.shown;
  const std::vector<Cycle> cycles = cycles_of(outcome.calendar);
  const Decomposition parts = decompose({shown.past, shown.first}, cycles, {}, 0);
  Series past = view_model.past_series(shown, most_points);
  Series trend{.name = "Trend", .ink = pattern_ink, .x = past.x};
  for (const double logarithm : std::span(parts.trend).last(trend.x.size()))
    trend.y.push_back(parts.value_of(logarithm));

  Section section = view_model.section("Trend and season");
  section.figures = {
      {.id = "trend",
       .title = "Trend: " + shown.name,
       .how_to_read = "The past, and its course once the seasons and the noise are taken out.",
       .plot = XyPlot{
           .x = view_model.time_axis(), .y = view_model.value_axis(), .series = {std::move(past), std::move(trend)}}}};
  Names found;
  for (std::size_t i = 0; i < cycles.size(); ++i) {
    if (!parts.profiles[i].is_clear) continue;
    const CycleWords words = words_for(cycles[i], outcome.calendar);
    const std::vector<double>& effects = parts.profiles[i].effects;
    found.push_back(
        fmt::format("each {} (highest: {})", words.lap,
                    words.slots[static_cast<std::size_t>(std::ranges::max_element(effects) - effects.begin())]));
    section.figures.push_back(season_figure(view_model, parts, i, words));
  }
  if (found.empty()) section.figures[0].width = FigureWidth::Full;
  section.paragraphs = {found.empty() ? "No pattern clearly repeats."
                                      : fmt::format("A pattern repeats {}.", list_in_words(found))};
  if (!outcome.known_effects.empty()) section.listings = {known_listing(outcome)};
  return section;
}

}  // namespace assay::forecast
