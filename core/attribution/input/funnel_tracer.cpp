#include "core/attribution/input/funnel_tracer.h"

#include <algorithm>
#include <bit>

#include "core/attribution/input/path_text.h"
#include "core/attribution/input/words.h"
#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

constexpr std::size_t most_funnel_steps = 12;

/// For each level of `events`, its place among the `steps`. Refuses a step that no row has.
std::vector<std::size_t> steps_of_levels(const Column& events, const Names& steps, const std::string& setting) {
  std::vector<std::size_t> places(events.levels().size(), steps.size());
  for (std::size_t step = 0; step < steps.size(); ++step) {
    for (std::size_t level = 0; level < places.size(); ++level) {
      if (!is_same_event(events.levels()[level], steps[step])) continue;
      if (places[level] < step) refuse_setting(setting, "The funnel has the step {} twice.", in_quotes(steps[step]));
      places[level] = step;
    }
    if (contains(places, step)) continue;
    refuse_setting(setting, "No row of {} is {}. Its values are {}.", in_quotes(events.name()), in_quotes(steps[step]),
                   quoted_list(events.levels(), most_funnel_steps));
  }
  return places;
}

/// Ticked steps have no order of their own, and a funnel narrows.
Names widest_first(const Names& steps, const Column& events, const Column& users) {
  const std::vector<std::size_t> places = steps_of_levels(events, steps, "funnel-step");
  std::vector<KeyIndex> takers(steps.size());
  for (std::size_t row = 0; row < events.size(); ++row) {
    if (events.is_blank_at(row) || users.is_blank_at(row)) continue;
    const std::size_t step = places[static_cast<std::size_t>(events.codes()[row])];
    const double user = users.is_category() ? users.codes()[row] : users.numbers()[row];
    if (step < steps.size()) takers[step].id_of(std::bit_cast<std::uint64_t>(user));
  }
  Rows order = all_rows(steps.size());
  std::ranges::stable_sort(order, std::greater(), [&](Row step) { return takers[step].size(); });
  Names ordered;
  for (const Row step : order) ordered.push_back(steps[step]);
  return ordered;
}

Names funnel_steps(const Column& events, const Column& users, const Settings& settings) {
  Names steps;
  for (const Step& step : split_path(settings.funnel, ",")) steps.emplace_back(step.name);
  const bool is_ordered = !steps.empty();
  if (!is_ordered) steps = settings.funnel_steps.empty() ? events.levels() : settings.funnel_steps;
  if (steps.size() < 2 || steps.size() > most_funnel_steps) {
    refuse_setting(is_ordered ? "funnel" : "funnel-step", "A funnel has from 2 to {} steps. Choose them among {}.",
                   most_funnel_steps, quoted_list(events.levels(), most_funnel_steps));
  }
  return is_ordered ? steps : widest_first(steps, events, users);
}

}  // namespace

FunnelTracer::FunnelTracer(const Table& table, const Settings& settings, const Journeys& journeys, std::size_t buckets)
    : journeys_(journeys) {
  if (settings.event.empty() && settings.funnel.empty()) return;
  events_ = table.column(settings.event.empty() ? settings.converted : settings.event, "event").as_category();
  steps_ = funnel_steps(*events_, table.column(settings.user), settings);
  step_of_level_ = steps_of_levels(*events_, steps_, "funnel");
  segments_.emplace(table, settings);
  traced_.assign(buckets, {.credit = std::vector<double>(steps_.size() * journeys.channels.size())});
}

void FunnelTracer::trace(std::size_t bucket, std::span<const Event> events) {
  if (!events_) return;
  Traced& traced = traced_[bucket];
  traced.met.clear();
  Entrant entrant;
  const auto is_next = [&](const Event& event) {
    const Code code = events_->codes()[event.row];
    return code != blank_code && step_of_level_[static_cast<std::size_t>(code)] == entrant.steps &&
           (entrant.steps > 0 || journeys_.timeline.keeps(event.time));
  };
  double last_time = 0;
  // Events of one instant are taken in the funnel's order, for a log of whole days has no other.
  for (auto first = events.begin(), last = first; first != events.end() && entrant.steps < steps_.size();
       first = last) {
    for (; last != events.end() && last->time == first->time; ++last) {
      if (last->channel != no_channel && !contains(traced.met, last->channel)) traced.met.push_back(last->channel);
    }
    while (entrant.steps < steps_.size()) {
      const auto taken = std::find_if(first, last, is_next);
      if (taken == last) break;
      if (entrant.steps == 0) {
        entrant.segment = segments_->of(taken->row, events.front().row);
        if (!traced.met.empty()) entrant.channel = traced.met.front();
      } else {
        traced.days.push_back(static_cast<float>((taken->time - last_time) / seconds_a_day));
      }
      for (const Channel channel : traced.met) {
        traced.credit[entrant.steps * journeys_.channels.size() + channel] +=
            1 / static_cast<double>(traced.met.size());
      }
      last_time = taken->time;
      ++entrant.steps;
    }
  }
  if (entrant.steps > 0) traced.entrants.push_back(entrant);
}

std::vector<FunnelGroup> FunnelTracer::groups(const Names& names,
                                              const std::function<std::size_t(const Entrant&)>& group_of) const {
  std::vector<double> entered(names.size());
  std::vector days(names.size(), std::vector<std::vector<double>>(steps_.size()));
  for (const Traced& traced : traced_) {
    auto next = traced.days.begin();
    for (const Entrant& entrant : traced.entrants) {
      const std::size_t group = group_of(entrant);
      ++entered[group];
      for (std::size_t step = 1; step < entrant.steps; ++step) days[group][step].push_back(*next++);
    }
  }
  std::vector<FunnelGroup> found;
  for (std::size_t group = 0; group < names.size(); ++group) {
    if (entered[group] == 0) continue;
    FunnelGroup& own = found.emplace_back(FunnelGroup{names[group], {entered[group]}, {blank}});
    for (std::vector<double>& waits : std::span(days[group]).subspan(1)) {
      std::ranges::sort(waits);
      own.users.push_back(static_cast<double>(waits.size()));
      own.median_days.push_back(waits.empty() ? blank : quantile_of_sorted(waits, 0.5));
    }
  }
  std::ranges::stable_sort(found, std::greater(), [](const FunnelGroup& group) { return group.users.front(); });
  return found;
}

Funnel FunnelTracer::finish(Names& notes) const {
  if (!events_) return {};
  const std::vector<FunnelGroup> everyone = groups({"Everyone"}, [](const Entrant&) { return std::size_t{0}; });
  if (everyone.empty())
    refuse_setting("funnel", "No user took the funnel's first step, {}.", in_quotes(steps_.front()));
  notes.push_back(fmt::format("The funnel's steps are, in order, {}.", quoted_list(steps_, most_funnel_steps)));

  const std::size_t channels = journeys_.channels.size();
  Names sources = journeys_.channels;
  sources.emplace_back("(no touch)");
  Funnel funnel{
      .steps = steps_,
      .everyone = everyone.front(),
      .by_channel = groups(sources, [&](const Entrant& each) { return std::min<std::size_t>(each.channel, channels); }),
      .credit = std::vector(steps_.size(), std::vector<double>(channels))};
  if (!segments_->names().empty()) {
    funnel.by_segment = groups(segments_->names(), [](const Entrant& each) { return std::size_t{each.segment}; });
  }
  for (const Traced& traced : traced_) {
    for (std::size_t i = 0; i < traced.credit.size(); ++i)
      funnel.credit[i / channels][i % channels] += traced.credit[i];
  }
  return funnel;
}

}  // namespace assay::attribution
