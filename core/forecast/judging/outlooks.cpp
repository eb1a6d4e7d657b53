#include "core/forecast/judging/outlooks.h"

#include <algorithm>
#include <map>

#include "core/base/parallel.h"
#include "core/base/wording.h"
#include "core/forecast/judging/bands.h"

namespace assay::forecast {
namespace {

BandEnds ends_round(double centre, double deviation, BandEnds ends, bool never_negative) {
  for (std::size_t end = 0; end < ends.size(); ++end) {
    const double move = band_levels[end] < 0.5 ? std::min(ends[end], 0.0) : std::max(ends[end], 0.0);
    ends[end] = never_negative ? std::max(0.0, centre + move * deviation) : centre + move * deviation;
  }
  return ends;
}

void add_period(Outlook& outlook, double median, double mean, const BandEnds& ends, const BandEnds& total_ends) {
  outlook.median.push_back(median);
  outlook.mean.push_back(mean);
  outlook.wide.low.push_back(ends[0]);
  outlook.likely.low.push_back(ends[1]);
  outlook.likely.high.push_back(ends[2]);
  outlook.wide.high.push_back(ends[3]);
  outlook.total.low.push_back(total_ends[1]);
  outlook.total.high.push_back(total_ends[2]);
}

/// The latest backtest that ran its whole length, or else the longest.
const Forecasts* shown_backtest(const Backtests& backtests, std::size_t steps) {
  if (backtests.past.empty()) return nullptr;
  const auto whole =
      std::ranges::find_if(backtests.past, [&](const Forecasts& each) { return each.origin.back >= steps; });
  return whole == backtests.past.end() ? &backtests.past.back() : &*whole;
}

std::string shown_key(const std::string& key) { return key.empty() ? "(blank)" : key; }

std::string series_name(const Panel& panel, const History& history) {
  if (history.key.empty()) return panel.reading.value.empty() ? "rows" : panel.reading.value;
  Names parts;
  std::ranges::transform(history.key, std::back_inserter(parts), shown_key);
  return joined(parts, " / ");
}

Outlook total_outlook(std::string name, const Panel& panel, const Backtests& backtests, const Rows& members) {
  History history = combined_history(panel, members);
  const bool never_negative = std::ranges::min(history.values) >= 0;
  const auto share_among = [&](const Origin& origin) {
    const auto begun =
        std::ranges::count_if(members, [&](Row member) { return !origin.projections[member].steps.empty(); });
    return panel.reading.combine == Combine::Sum ? 1 : 1 / static_cast<double>(begun);
  };
  Outlook outlook{.name = std::move(name), .first = history.first, .past = std::move(history.values)};
  const Sum sum = sum_of(backtests.future, members, panel.horizon);
  const BandShapes shapes = sum_shapes(panel.series, backtests, members, panel.horizon);
  const double share = share_among(backtests.future.origin);
  double total = 0;
  for (std::size_t step = 0; step < panel.horizon; ++step) {
    const double mean = share * sum.means[step];
    total += mean;
    add_period(outlook, mean, mean,
               ends_round(mean, share * sum.deviations[step], shapes.periods[step], never_negative),
               ends_round(total, share * sum.total_deviations[step], shapes.totals[step], never_negative));
  }
  const Forecasts* tested = shown_backtest(backtests, panel.horizon);
  if (tested && outlook.past.size() > tested->origin.back) {
    outlook.tested_from = static_cast<std::uint32_t>(panel.end - tested->origin.back);
    outlook.tested = sum_of(*tested, members, panel.horizon).means;
    outlook.tested.resize(std::min(panel.horizon, tested->origin.back));
    const double tested_share = share_among(tested->origin);
    for (double& value : outlook.tested) value *= tested_share;
  }
  return outlook;
}

}  // namespace

Rows current_series(const Panel& panel) {
  Rows current = all_rows(panel.series.size());
  std::erase_if(current, [&](Row i) { return panel.series[i].end() < panel.end; });
  return current;
}

History combined_history(const Panel& panel, std::span<const Row> members) {
  History combined{.first = static_cast<std::uint32_t>(panel.end)};
  for (const Row member : members) combined.first = std::min(combined.first, panel.series[member].first);
  combined.values.resize(panel.end - combined.first);
  std::vector<double> counts(combined.values.size());
  for (const Row member : members) {
    std::size_t at = panel.series[member].first - combined.first;
    for (const double value : without_gaps(panel.series[member].values, panel.calendar.season())) {
      combined.values[at] += value;
      ++counts[at++];
    }
  }
  for (std::size_t at = 0; panel.reading.combine == Combine::Average && at < counts.size(); ++at)
    combined.values[at] /= counts[at];
  return combined;
}

std::vector<Outlook> series_outlooks(const Panel& panel, const Backtests& backtests) {
  const auto by_regime = series_shapes(panel.series, backtests, panel.horizon);
  const Forecasts* tested = shown_backtest(backtests, panel.horizon);
  std::vector<Outlook> outlooks(panel.series.size());
  parallel_for(outlooks.size(), [&](std::size_t i) {
    const History& history = panel.series[i];
    const Projection& projection = backtests.future.origin.projections[i];
    const BandShapes& shapes = by_regime[static_cast<std::size_t>(projection.regime)];
    Outlook& outlook = outlooks[i];
    outlook = {series_name(panel, history), history.key, projection.regime, history.first, history.values};
    double total = 0;
    for (std::size_t step = 0; step < panel.horizon; ++step) {
      const Step& own = projection.steps[step];
      const double median = backtests.future.median(i, step);
      const double mean = backtests.future.mean(i, step);
      total += mean;
      add_period(outlook, median, mean,
                 projection.regime == Regime::MostlyZero
                     ? projection.usual_ends
                     : ends_round(median, own.deviation, shapes.periods[step], projection.never_negative),
                 ends_round(total, own.total_deviation, shapes.totals[step], projection.never_negative));
    }
    for (std::size_t step = 0; tested && step < actuals_of(history, tested->origin, i).size(); ++step) {
      outlook.tested_from = static_cast<std::uint32_t>(history.end() - tested->origin.back);
      outlook.tested.push_back(tested->median(i, step));
    }
  });
  return outlooks;
}

std::vector<Outlook> total_outlooks(const Panel& panel, const Backtests& backtests) {
  constexpr std::size_t most_values = 200;
  if (panel.series.size() == 1) return {};
  std::vector<std::pair<std::string, Rows>> groups = {{"All series", current_series(panel)}};
  const Names& columns = panel.reading.series;
  for (std::size_t column = 0; columns.size() > 1 && column < columns.size(); ++column) {
    std::map<std::string, Rows> by_value;
    for (const Row i : groups[0].second) by_value[panel.series[i].key[column]].push_back(i);
    for (auto& [value, members] : by_value) {
      if (by_value.size() > most_values || members.size() < 2) continue;
      groups.emplace_back(fmt::format("All with {} {}", columns[column], shown_key(value)), std::move(members));
    }
  }
  std::vector<Outlook> outlooks(groups.size());
  parallel_for(groups.size(), [&](std::size_t i) {
    outlooks[i] = total_outlook(groups[i].first, panel, backtests, groups[i].second);
  });
  return outlooks;
}

}  // namespace assay::forecast
