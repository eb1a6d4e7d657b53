#include "core/survival/findings/view_model.h"

#include <algorithm>

#include "core/analysis/view.h"
#include "core/survival/input/grouping.h"
#include "core/survival/scoring.h"

namespace assay::survival {
namespace {

const std::string no_grouping = "(none)";

}  // namespace

ViewModel::ViewModel(const Outcome& shown, const Table& rows, const View& chosen)
    : outcome(shown),
      table(rows),
      view(chosen),
      horizon(horizon_of(shown, chosen)),
      curve(shown.spells, shown.design_effect),
      intervals(life_table(shown.spells, curve, shown.design_effect)) {
  const auto& [spells, curves] = outcome.remaining;
  for (std::size_t i = 0; i < spells.size(); ++i) {
    going.push_back(1 - outcome.stages.staying_on(curves[i], spells.durations[i], horizon));
  }
}

Estimate ViewModel::expected_to_go() const {
  if (going.empty()) return {};
  const Stages& stages = outcome.stages;
  const auto remaining = static_cast<double>(outcome.spells.size() - outcome.spells.events());
  const double scale = remaining / static_cast<double>(going.size());
  // Besides chance, each stage's hazard is known only as well as its events allow. This is what rests on each.
  std::vector<double> resting(stages.size());
  double expected = 0;
  double spread = 0;
  for (std::size_t i = 0; i < going.size(); ++i) {
    expected += scale * going[i];
    spread += scale * going[i] * (1 - going[i]);
    const StageCurve own = outcome.remaining.curves[i];
    const double so_far = outcome.remaining.spells.durations[i];
    double entered = stages.staying(own, so_far);
    for (std::size_t stage = stages.stage_of(so_far); stage <= stages.stage_of(so_far + horizon); ++stage) {
      const double end = stage + 1 < stages.size() ? std::min(stages.ends[stage], so_far + horizon) : so_far + horizon;
      const double left = stages.staying(own, end);
      if (left > 0) resting[stage] += scale * (1 - going[i]) * std::log(entered / left);
      entered = left;
    }
  }
  std::vector<double> events(stages.size());
  for (const KaplanMeier::Step& step : curve.steps())
    events[stages.stage_of(step.time)] += static_cast<double>(step.events);
  for (std::size_t stage = 0; stage < stages.size(); ++stage)
    spread += resting[stage] * resting[stage] / std::max(events[stage], 1.0);
  const Estimate interval = normal_interval(expected, std::sqrt(outcome.design_effect * spread));
  return {expected, std::max(interval.low, 0.0), std::min(interval.high, remaining)};
}

std::vector<LifeInterval> ViewModel::bottlenecks() const {
  std::vector<LifeInterval> found;
  std::ranges::copy_if(intervals, std::back_inserter(found), &LifeInterval::is_bottleneck);
  std::ranges::stable_sort(found, std::greater(), [](const LifeInterval& interval) {
    return static_cast<double>(interval.events) * (1 - interval.usual / interval.hazard.value);
  });
  return found;
}

std::string ViewModel::units() const {
  return outcome.reading.unit == Unit::Unnamed ? outcome.reading.duration : unit_word(outcome.reading.unit) + "s";
}

std::string ViewModel::interval_name(const LifeInterval& interval) const {
  if (interval.to - interval.from != 1) return fmt::format("{} {:g} to {:g}", units(), interval.from, interval.to);
  return fmt::format("{} {:g}", outcome.reading.unit == Unit::Unnamed ? units() : unit_word(outcome.reading.unit),
                     interval.to);
}

Axis ViewModel::time_axis() const { return {.title = fmt::format("Time since the start ({})", units()), .min = 0}; }

Field ViewModel::control(std::string_view key, Value in_force, std::vector<Choice> choices) const {
  return view_control(view_schema().fields(), key, std::move(in_force), std::move(choices));
}

std::vector<Choice> comparison_choices(const Outcome& outcome, const Table& table) {
  std::vector<Choice> choices = {{no_grouping, "Nothing"}};
  const Reading& reading = outcome.reading;
  for (const std::string& name : table.names()) {
    const bool has_role = name == reading.duration || name == reading.event || name == reading.end;
    if (!has_role && !contains(outcome.screening.left_out, name, &study::LeftOut::name))
      choices.push_back({name, name});
  }
  return choices;
}

Comparison compare_groups(const Outcome& outcome, const Table& table, const View& view) {
  const Column* column = table.find(view.by);
  if (!column && view.by != no_grouping && outcome.tells_rows_apart()) column = table.find(outcome.drivers[0].feature);
  if (!column) return {.column = no_grouping};
  const Grouping grouping(*column);
  const Spells& spells = outcome.spells;
  std::vector<Spells> groups(grouping.names().size());
  std::vector<std::uint8_t> of_spell;
  for (std::size_t i = 0; i < spells.size(); ++i) {
    of_spell.push_back(static_cast<std::uint8_t>(grouping.group_of(spells.rows[i])));
    groups[of_spell.back()].add(spells, i);
  }
  Comparison comparison{.column = column->name(),
                        .test = log_rank(spells, of_spell, groups.size(), outcome.design_effect)};
  for (std::size_t group = 0; group < groups.size(); ++group) {
    if (groups[group].size() == 0) continue;
    comparison.names.push_back(grouping.names()[group]);
    comparison.groups.push_back(std::move(groups[group]));
  }
  return comparison;
}

}  // namespace assay::survival
