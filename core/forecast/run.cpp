#include "core/forecast/run.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/forecast/judging/outlooks.h"

namespace assay::forecast {
namespace {

void settle_season(Panel& panel, const Settings& settings) {
  Calendar& calendar = panel.calendar;
  if (!settings.season && calendar.grain != Grain::Step) return;
  const std::size_t season = settings.season ? static_cast<std::size_t>(*settings.season)
                                             : find_season(combined_history(panel, current_series(panel)).values);
  calendar.has_year = false;
  calendar.cycles.clear();
  if (season > 1) calendar.cycles = {static_cast<std::uint32_t>(season)};
}

/// Amounts that were added up elsewhere carry no sign of an unfinished period but their size.
bool ends_far_too_low(const Panel& panel) {
  constexpr std::size_t fewest_periods = 8;
  const History total = combined_history(panel, current_series(panel));
  if (panel.reading.combine != Combine::Sum || total.values.size() < fewest_periods) return false;
  const Projection projection = project(past_of(total, 1), {panel.calendar, cycles_of(panel.calendar), 1}, {});
  const double expected = projection.steps[0].smoothed;
  const double deviation = projection.steps[0].deviation;
  const double last = total.values.back();
  return projection.never_negative && last >= 0 && last < 0.85 * expected && last < expected - 2.8 * deviation &&
         last < expected * std::exp(-4 * deviation / expected);
}

/// Whether nearly all the series lack the last period, which only a few have reported yet.
bool ends_with_few_series(const Panel& panel) {
  const auto lagging = std::ranges::count(panel.series, panel.end - 1, &History::end);
  return 3 * lagging >= 2 * std::ssize(panel.series);
}

/// The median, over the series in which an input changes, of what going from its lowest to its highest does.
double usual_effect(const Panel& panel, std::span<const Decomposition> parts, std::size_t input) {
  std::vector<double> changes;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (is_blank(parts[i].effects[input]) || parts[i].sensitivity == 0) continue;
    const auto [low, high] = std::ranges::minmax(panel.series[i].known[input]);
    changes.push_back(std::expm1(parts[i].effects[input] * (high - low)) / parts[i].sensitivity);
  }
  std::ranges::sort(changes);
  return changes.empty() ? blank : quantile_of_sorted(changes, 0.5);
}

void explain_past(const Panel& panel, const Context& context, Outcome& outcome, const Progress& progress) {
  constexpr std::size_t most_surprises = 500;
  const Common common = common_of(panel.series, 0, context.cycles);
  std::vector<Decomposition> parts(panel.series.size());
  std::vector<std::vector<Surprise>> found(parts.size());
  parallel_for(parts.size(), [&](std::size_t i) {
    progress.check();
    const Past past = past_of(panel.series[i]);
    const Decomposition own = decompose(past, context.cycles, common, 0);
    if (outcome.series[i].regime != Regime::MostlyZero) found[i] = find_surprises(past, own);
    for (Surprise& surprise : found[i]) surprise.series = static_cast<std::uint32_t>(i);
    parts[i] = {.sensitivity = own.sensitivity, .effects = own.effects};
  });
  for (const std::vector<Surprise>& own : found) append(outcome.surprises, own);
  std::ranges::stable_sort(outcome.surprises, std::greater(), &Surprise::size);
  outcome.surprises.resize(std::min(outcome.surprises.size(), most_surprises));
  for (std::size_t input = 0; input < panel.reading.known.size(); ++input)
    outcome.known_effects.push_back(usual_effect(panel, parts, input));
}

}  // namespace

Outcome run(const Table& table, const Settings& settings, const Progress& progress) {
  progress.report(0, "Reading the series");
  Outcome outcome;
  Panel panel = read_panel(table, settings, outcome.notes);
  settle_season(panel, settings);
  if (!settings.last_period && !panel.reading.drops_last) {
    panel.reading.last_was_low = ends_far_too_low(panel);
    if (panel.reading.last_was_low || ends_with_few_series(panel)) panel.drop_last_period();
  }

  const Context context{panel.calendar, cycles_of(panel.calendar), panel.horizon};
  const Backtests backtests = run_backtests(panel.series, context, settings.seed, progress.part(0.05, 0.9));
  progress.report(0.9, "Measuring the bands");
  outcome.series = series_outlooks(panel, backtests);
  outcome.totals = total_outlooks(panel, backtests);
  outcome.accuracy = judge(panel.series, backtests, settings.seed);
  outcome.blend = backtests.future.blend;
  explain_past(panel, context, outcome, progress.silent());
  outcome.reading = panel.reading;
  outcome.calendar = panel.calendar;
  outcome.end = static_cast<std::uint32_t>(panel.end);
  outcome.horizon = static_cast<std::uint32_t>(panel.horizon);
  return outcome;
}

}  // namespace assay::forecast
