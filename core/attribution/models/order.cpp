#include "core/attribution/models/order.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace assay::attribution {
namespace {

using Losses = HeldOut::Losses;

/// Predicts conversion from the last state of a journey, at each order in turn. A state's rate is drawn towards that
/// of the order below, so that a higher order pays little for its rare states.
class EndingModel {
 public:
  EndingModel(const Journeys& journeys, const HeldOut& held_out)
      : journeys_(journeys),
        held_out_(held_out),
        states_{.group_of = std::vector<std::uint32_t>(journeys.paths.size()), .count = 1} {
    for (std::size_t fold = 0; fold < held_out.folds().size(); ++fold) rates_.push_back({held_out.base_rate(fold)});
  }

  Losses raise_to(int order) {
    KeyIndex index;
    std::vector<std::uint32_t> shorter;
    for (std::size_t path = 0; path < journeys_.paths.size(); ++path) {
      const std::uint32_t state = index.id_of(last_window(journeys_.paths[path], order));
      if (state == shorter.size()) shorter.push_back(states_.group_of[path]);
      states_.group_of[path] = state;
    }
    states_.count = index.size();

    const Tallies totals = states_.pooled(journeys_.tallies);
    Losses losses;
    for (std::size_t fold = 0; fold < rates_.size(); ++fold) {
      // The lower order counts for as many journeys as hold three of the rarer outcome.
      const double pull = 3 / std::min(held_out_.base_rate(fold), 1 - held_out_.base_rate(fold));
      std::vector<double> rates;
      for (const Tally& seen : held_out_.training(fold, states_, totals)) {
        rates.push_back((seen.conversions + pull * rates_[fold][shorter[rates.size()]]) / (seen.journeys() + pull));
      }
      losses.push_back(held_out_.losses(fold, states_, rates));
      rates_[fold] = std::move(rates);
    }
    return losses;
  }

 private:
  const Journeys& journeys_;
  const HeldOut& held_out_;
  Grouping states_;
  std::vector<std::vector<double>> rates_;  ///< by fold and state
};

/// Predicts each step of a path, and its end, from the touches before it, at each order in turn from 0.
class StepModel {
 public:
  StepModel(const Journeys& journeys, const HeldOut& held_out)
      : journeys_(journeys),
        held_out_(held_out),
        event_of_(journeys.paths.items.size() + journeys.paths.size()),
        chances_(held_out.folds().size(), {1 / static_cast<double>(journeys.channels.size() + 1)}) {}

  Losses raise_to(int order, const Progress& progress) {
    const Events events = find_events(order, progress);
    Losses losses(chances_.size());
    parallel_for(losses.size(), [&](std::size_t fold) {
      progress.check();
      chances_[fold] = fit(events, fold);
      for (const HeldOut::Cell& cell : held_out_.folds()[fold]) {
        double loss = 0;
        for (const std::uint32_t event : events_of(cell.path)) loss -= std::log(chances_[fold][event]);
        losses[fold].push_back({loss, loss});
      }
    });
    return losses;
  }

 private:
  /// An event is a step in a context of earlier touches.
  struct Events {
    std::vector<std::uint32_t> context;
    std::vector<std::uint32_t> shorter;  ///< the same step at the order below
    std::vector<double> counts;
    std::size_t context_count = 0;
  };

  std::span<std::uint32_t> events_of(std::size_t path) {
    return std::span(event_of_).subspan(journeys_.paths.begin_of(path) + path, journeys_.paths[path].size() + 1);
  }

  Events find_events(int order, const Progress& progress) {
    Events events;
    KeyIndex contexts;
    KeyIndex index;
    for (std::size_t i = 0; i < journeys_.paths.size(); ++i) {
      if (i % 16'384 == 0) progress.check();
      const Path path = journeys_.paths[i];
      Window before = 0;
      for (std::size_t step = 0; std::uint32_t& event : events_of(i)) {
        const Channel next = step < path.size() ? path[step++] : static_cast<Channel>(channel_limit);
        const std::uint32_t found = index.id_of(slide(before, next, order + 1));
        if (found == events.counts.size()) {
          events.context.push_back(contexts.id_of(before));
          events.shorter.push_back(event);
          events.counts.push_back(0);
        }
        event = found;
        events.counts[event] += journeys_.tallies[i].journeys();
        before = slide(before, next, order);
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
    const auto pull = static_cast<double>(journeys_.channels.size() + 1);
    for (std::size_t event = 0; event < counts.size(); ++event) {
      counts[event] =
          (counts[event] + pull * chances_[fold][events.shorter[event]]) / (totals[events.context[event]] + pull);
    }
    return counts;
  }

  const Journeys& journeys_;
  const HeldOut& held_out_;
  std::vector<std::uint32_t> event_of_;       ///< by step of each path, with one more for its end
  std::vector<std::vector<double>> chances_;  ///< by fold and event
};

}  // namespace

OrderChoice choose_order(const Journeys& journeys, const HeldOut& held_out, int highest, const Progress& progress) {
  OrderChoice choice;
  std::vector<Losses> losses;
  if (sum_of(journeys.tallies).nulls > 0) {
    EndingModel model(journeys, held_out);
    for (int order = 1; order <= highest; ++order) {
      progress.check();
      choice.skills.push_back(held_out.skill(losses.emplace_back(model.raise_to(order))));
    }
  } else {
    StepModel model(journeys, held_out);
    const Losses memoryless = model.raise_to(0, progress);
    for (int order = 1; order <= highest; ++order) {
      choice.skills.push_back(held_out.skill(losses.emplace_back(model.raise_to(order, progress)), memoryless));
    }
  }
  const auto best = std::ranges::min_element(choice.skills, {}, &Skill::loss) - choice.skills.begin();
  while (choice.order <= best && held_out.difference(losses.begin()[choice.order - 1], losses.begin()[best]).low > 0) {
    ++choice.order;
  }
  return choice;
}

}  // namespace assay::attribution
