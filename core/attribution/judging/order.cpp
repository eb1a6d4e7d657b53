#include "core/attribution/judging/order.h"

#include <algorithm>

#include "core/attribution/models/window.h"
#include "core/base/parallel.h"

namespace assay::attribution {
namespace {

using Losses = HeldOut::Losses;

// Both models smooth every order towards the same plain average. Backing off to the order below would predict better,
// but it would hide the cost of rare states, which the chain itself pays in full.

/// Predicts conversion from the last state of a journey.
Losses ending_losses(const Journeys& journeys, const HeldOut& held_out, int order) {
  KeyIndex index;
  Grouping states{.group_of = std::vector<std::uint32_t>(journeys.paths.size())};
  for (std::size_t path = 0; path < journeys.paths.size(); ++path) {
    states.group_of[path] = index.id_of(last_window(journeys.paths[path], order));
  }
  states.count = index.size();

  const TotalsList totals = states.pooled(journeys.tallies);
  Losses losses;
  for (std::size_t fold = 0; fold < held_out.folds().size(); ++fold) {
    const double average = held_out.base_rate(fold);
    const double pull = 3 / std::min(average, 1 - average);  // as many journeys as hold three of the rarer outcome
    std::vector<double> rates;
    for (const JourneyTotals& seen : held_out.training(fold, states, totals)) {
      rates.push_back((seen.conversions + pull * average) / (seen.journeys() + pull));
    }
    losses.push_back(held_out.losses(fold, states, rates));
  }
  return losses;
}

/// Predicts each step of a path, and its end, from the touches before it. Order 0 must come first: it is the average.
class StepModel {
 public:
  StepModel(const Journeys& journeys, const HeldOut& held_out)
      : journeys_(journeys),
        held_out_(held_out),
        event_of_(journeys.paths.items.size() + journeys.paths.size()),
        averages_(held_out.folds().size(), std::vector<double>(step_kinds(), 1 / static_cast<double>(step_kinds()))) {}

  Losses losses_at(int order, const Progress& progress) {
    const Events events = find_events(order, progress);
    Losses losses(averages_.size());
    parallel_for(losses.size(), [&](std::size_t fold) {
      progress.check();
      const std::vector<double> chances = fit(events, fold);
      for (std::size_t event = 0; order == 0 && event < chances.size(); ++event) {
        averages_[fold][events.step[event]] = chances[event];
      }
      for (const HeldOut::Cell& cell : held_out_.folds()[fold]) {
        double loss = 0;
        for (const std::uint32_t event : events_of(cell.path)) loss -= std::log(chances[event]);
        losses[fold].push_back({loss, loss});
      }
    });
    return losses;
  }

 private:
  /// An event is a step in a context of earlier touches.
  struct Events {
    std::vector<std::uint32_t> context;
    std::vector<Channel> step;
    std::vector<double> counts;
    std::size_t context_count = 0;
  };

  /// The channels, and then the end.
  std::size_t step_kinds() const { return journeys_.channels.size() + 1; }

  std::span<std::uint32_t> events_of(std::size_t path) {
    return std::span(event_of_).subspan(journeys_.paths.begin_of(path) + path, journeys_.paths[path].size() + 1);
  }

  Events find_events(int order, const Progress& progress) {
    Events events;
    KeyIndex contexts;
    // The longest context fills a Window, so an event is known by its context's number and its step.
    KeyIndex index;
    std::vector<std::uint32_t> context_after;  // by event
    const std::uint32_t start = contexts.id_of(0);
    for (std::size_t i = 0; i < journeys_.paths.size(); ++i) {
      if (i % paths_between_checks == 0) progress.check();
      const Path path = journeys_.paths[i];
      Window window = 0;
      std::uint32_t context = start;
      for (std::size_t step = 0; std::uint32_t& event : events_of(i)) {
        const Channel next = step < path.size() ? path[step++] : static_cast<Channel>(step_kinds() - 1);
        window = slide(window, next, order);
        event = index.id_of(step_key(context, next));
        if (event == events.counts.size()) {
          events.context.push_back(context);
          events.step.push_back(next);
          events.counts.push_back(0);
          context_after.push_back(contexts.id_of(window));
        }
        events.counts[event] += journeys_.tallies[i].journeys();
        context = context_after[event];
      }
    }
    events.context_count = contexts.size();
    return events;
  }

  std::vector<double> fit(const Events& events, std::size_t fold) {
    std::vector<double> counts = events.counts;
    for (const HeldOut::Cell& cell : held_out_.folds()[fold]) {
      for (const std::uint32_t event : events_of(cell.path)) {
        counts[event] = std::max(0.0, counts[event] - cell.conversions - cell.nulls);
      }
    }
    std::vector<double> totals(events.context_count);
    for (std::size_t event = 0; event < counts.size(); ++event) totals[events.context[event]] += counts[event];
    const auto pull = static_cast<double>(step_kinds());
    for (std::size_t event = 0; event < counts.size(); ++event) {
      counts[event] =
          (counts[event] + pull * averages_[fold][events.step[event]]) / (totals[events.context[event]] + pull);
    }
    return counts;
  }

  const Journeys& journeys_;
  const HeldOut& held_out_;
  std::vector<std::uint32_t> event_of_;        ///< by step of each path, with one more for its end
  std::vector<std::vector<double>> averages_;  ///< by fold and kind of step
};

}  // namespace

OrderChoice choose_order(const Journeys& journeys, const HeldOut& held_out, int highest, const Progress& progress) {
  OrderChoice choice;
  std::vector<Losses> losses;
  if (sum_of(journeys.tallies).nulls > 0) {
    for (int order = 1; order <= highest; ++order) {
      progress.check();
      choice.skills.push_back(held_out.skill(losses.emplace_back(ending_losses(journeys, held_out, order))));
    }
  } else {
    StepModel model(journeys, held_out);
    const Losses memoryless = model.losses_at(0, progress);
    for (int order = 1; order <= highest; ++order) {
      choice.skills.push_back(held_out.skill(losses.emplace_back(model.losses_at(order, progress)), memoryless));
    }
  }
  const auto best = std::ranges::min_element(choice.skills, {}, &Skill::loss) - choice.skills.begin();
  // Where no order has any skill, the "best" is only the one whose states are too rare to be fitted at all.
  if (!(choice.skills[best].gain.low > 0)) return choice;
  while (choice.order <= best && held_out.difference(losses[choice.order - 1], losses[best]).low > 0) {
    ++choice.order;
  }
  return choice;
}

bool is_affordable(const Journeys& journeys, int order, const Progress& progress) {
  if (order == 1) return true;
  const std::size_t most_states =
      std::max<std::size_t>(8'000'000, 2 * journeys.paths.items.size()) / journeys.channels.size();
  KeyIndex states;
  for (std::size_t i = 0; i < journeys.paths.size() && states.size() <= most_states; ++i) {
    if (i % paths_between_checks == 0) progress.check();
    const Path path = journeys.paths[i];
    const std::size_t opening = std::min(path.size(), static_cast<std::size_t>(order));
    Window window = last_window(path.first(opening), order);
    states.id_of(window);
    for (const Channel next : path.subspan(opening)) states.id_of(window = slide(window, next, order));
  }
  return states.size() <= most_states;
}

}  // namespace assay::attribution
