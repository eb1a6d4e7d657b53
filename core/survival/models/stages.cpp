#include "core/survival/models/stages.h"

#include <algorithm>

#include "core/survival/models/kaplan_meier.h"

namespace assay::survival {
namespace {

double entering(StageCurve curve, std::size_t stage) { return stage == 0 ? 1 : curve[stage - 1]; }

double stage_start(const Stages& stages, std::size_t stage) { return stage == 0 ? 0 : stages.ends[stage - 1]; }

/// The hazard of the last stage, for each unit of time.
double final_rate(const Stages& stages, StageCurve curve) {
  const std::size_t last = stages.size() - 1;
  const double rate = std::log(entering(curve, last) / curve[last]) / (stages.ends[last] - stage_start(stages, last));
  return std::max(rate, 1e-9 / stages.ends[last]);
}

std::size_t last_reached(const Stages& stages, double time) {
  return static_cast<std::size_t>(std::ranges::upper_bound(stages.times, time) - stages.times.begin()) - 1;
}

double area_to(const Stages& stages, double time) {
  const std::size_t at = last_reached(stages, time);
  return stages.areas[at] + stages.positions[at] * (time - stages.times[at]);
}

/// A stage also ends where the curve has halved, for the few rows that stay long would otherwise share one hazard.
std::vector<double> stage_ends(const KaplanMeier& curve, std::size_t events, double longest) {
  constexpr std::size_t fewest_events = 20;
  const std::size_t each = events / std::clamp<std::size_t>(events / 30, 2, 14);
  std::vector<double> ends;
  std::size_t held = 0;
  std::size_t left = events;
  double staying = 1;
  for (const KaplanMeier::Step& step : curve.steps()) {
    held += step.events;
    left -= step.events;
    const double from = ends.empty() ? 0 : ends.back();
    const bool is_long = held >= fewest_events && (step.staying < staying / 2 || step.time - from > longest / 6);
    if ((held < each && !is_long) || left < std::min(fewest_events, each / 2 + 1)) continue;
    ends.push_back(step.time);
    held = 0;
    staying = step.staying;
  }
  ends.push_back(longest);
  return ends;
}

}  // namespace

std::size_t Stages::stage_of(double time) const {
  return std::min(size() - 1, static_cast<std::size_t>(std::ranges::lower_bound(ends, time) - ends.begin()));
}

double Stages::position(double time) const { return positions[last_reached(*this, time)]; }

double Stages::staying(StageCurve curve, double time) const {
  if (time > ends.back()) return curve.back() * std::exp(-final_rate(*this, curve) * (time - ends.back()));
  const std::size_t stage = stage_of(time);
  return std::lerp(entering(curve, stage), curve[stage], position(time) - static_cast<double>(stage));
}

double Stages::staying_on(StageCurve curve, double so_far, double span) const {
  return staying(curve, so_far + span) / staying(curve, so_far);
}

double Stages::time_stayed(StageCurve curve, double time) const {
  double stayed = 0;
  for (std::size_t stage = 0; stage < size() && stage_start(*this, stage) < time; ++stage) {
    const double from = stage_start(*this, stage);
    const double to = std::min(time, ends[stage]);
    const double fallen = area_to(*this, to) - area_to(*this, from) - static_cast<double>(stage) * (to - from);
    stayed += entering(curve, stage) * (to - from) - (entering(curve, stage) - curve[stage]) * fallen;
  }
  if (time <= ends.back()) return stayed;
  const double rate = final_rate(*this, curve);
  return stayed - curve.back() * std::expm1(-rate * (time - ends.back())) / rate;
}

double Stages::time_remaining(StageCurve curve, double so_far) const {
  const double stayed = time_stayed(curve, so_far + ends.back()) - time_stayed(curve, so_far);
  return std::clamp(stayed / staying(curve, so_far), 0.0, ends.back());
}

Stages make_stages(const Spells& spells, std::size_t least_events) {
  constexpr double least_move = 0.02;
  const KaplanMeier curve(spells);
  Stages stages{.ends = stage_ends(curve, spells.events(), spells.durations.back()),
                .times = {0},
                .positions = {0},
                .areas = {0}};
  std::size_t held = 0;
  for (const KaplanMeier::Step& step : curve.steps()) {
    const std::size_t stage = stages.stage_of(step.time);
    const double first = stage == 0 ? 1 : curve.staying(stages.ends[stage - 1]);
    const double last = curve.staying(stages.ends[stage]);
    const double position = static_cast<double>(stage) + (first - step.staying) / (first - last);
    held += step.events;
    if ((position - stages.positions.back() < least_move || held < least_events) && step.staying > last) continue;
    held = 0;
    stages.areas.push_back(area_to(stages, step.time));
    stages.times.push_back(step.time);
    stages.positions.push_back(position);
  }
  return stages;
}

}  // namespace assay::survival
