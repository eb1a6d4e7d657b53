#include "core/survival/models/life_table.h"

#include <algorithm>

#include "core/base/round_step.h"

namespace assay::survival {
namespace {

double interval_width(const KaplanMeier& curve, double reach, std::size_t events) {
  const bool is_whole = std::ranges::all_of(
      curve.steps(), [](const KaplanMeier::Step& step) { return step.time == std::round(step.time); });
  const double width = round_step(reach / std::clamp(static_cast<double>(events) / 10, 12.0, 80.0));
  return is_whole || reach >= 12 ? std::max(width, 1.0) : width;
}

/// The middle hazard of these intervals, or blank without any.
double middle_hazard(std::span<const LifeInterval> intervals) {
  std::vector<double> hazards;
  for (const LifeInterval& interval : intervals) hazards.push_back(interval.hazard.value);
  std::ranges::sort(hazards);
  return hazards.empty() ? blank : quantile_of_sorted(hazards, 0.5);
}

void mark_bottlenecks(std::span<LifeInterval> intervals, double design_effect) {
  constexpr std::size_t neighbours = 3;
  constexpr double least_ratio = 1.4;
  const double z = z_95_among(intervals.size());
  for (std::size_t i = 0; i < intervals.size(); ++i) {
    LifeInterval& own = intervals[i];
    const std::size_t before = std::min(i, neighbours);
    const std::size_t after = std::min(intervals.size() - 1 - i, neighbours);
    own.usual =
        std::fmax(middle_hazard(intervals.subspan(i - before, before)), middle_hazard(intervals.subspan(i + 1, after)));
    // Square roots of counts have a variance of a quarter, to which the neighbours' own noise adds.
    const auto events = static_cast<double>(own.events);
    const double excess = std::sqrt(events) * (1 - std::sqrt(own.usual / own.hazard.value));
    own.is_bottleneck =
        own.hazard.value >= least_ratio * own.usual && excess > z * std::sqrt(design_effect * 0.25 * 1.3);
  }
}

}  // namespace

std::vector<LifeInterval> life_table(const Spells& spells, const KaplanMeier& curve, double design_effect) {
  const std::size_t fewest_at_risk = std::min(spells.size() / 10, std::max<std::size_t>(20, spells.size() / 200));
  double reach = spells.durations[spells.size() - 1 - fewest_at_risk];
  if (reach == 0) reach = spells.durations.back();
  const double width = interval_width(curve, reach, spells.events());
  std::vector<LifeInterval> intervals;
  auto step = curve.steps().begin();
  for (double count = 0; count * width < reach; ++count) {
    LifeInterval interval{.from = count * width, .to = (count + 1) * width};
    const double entering = count == 0 ? 1 : curve.staying(interval.from);
    interval.at_risk = count == 0 ? spells.size() : at_risk(spells, std::nextafter(interval.from, reach));
    for (; step != curve.steps().end() && step->time <= interval.to; ++step) interval.events += step->events;
    const double hazard = 1 - curve.staying(interval.to) / entering;
    const double rows =
        (hazard > 0 ? static_cast<double>(interval.events) / hazard : static_cast<double>(interval.at_risk)) /
        design_effect;
    interval.hazard = rate_interval(hazard * rows, rows);
    intervals.push_back(interval);
  }
  mark_bottlenecks(intervals, design_effect);
  return intervals;
}

}  // namespace assay::survival
