#include "core/uplift/decisions/priority.h"

#include <algorithm>

#include <numeric>
#include "core/base/random.h"

namespace assay::uplift {
namespace {

struct Offer {
  std::size_t arm = 0;
  double net = 0;
};

/// Each unit of money spent counts for `surcharge` more than it does in the terms.
Offer best_offer(const Effects& effects, const Terms& terms, std::size_t person, double surcharge) {
  Offer best;
  for (std::size_t arm = 0; arm < effects.size(); ++arm) {
    const double net = terms.net(effects[arm][person], terms.costs[arm]) - surcharge * terms.costs[arm];
    if (arm == 0 || net > best.net) best = {arm, net};
  }
  return best;
}

/// The Lagrange multiplier of the budget, by bisection. With equal costs it would change no choice and no order.
double surcharge_for_budget(const Effects& effects, const Terms& terms, const Progress& progress) {
  const auto is_affordable = [&](double surcharge) {
    progress.check();
    double spend = 0;
    for (std::size_t person = 0; person < effects.front().size(); ++person) {
      if (const Offer offer = best_offer(effects, terms, person, surcharge); offer.net > 0)
        spend += terms.costs[offer.arm];
    }
    return terms.affords(spend);
  };
  if (std::ranges::min(terms.costs) == std::ranges::max(terms.costs) || is_affordable(0)) return 0;
  double high = 0;
  for (std::size_t arm = 0; arm < effects.size(); ++arm) {
    if (terms.costs[arm] > 0)
      high = std::max(high, terms.net(std::ranges::max(effects[arm]), terms.costs[arm]) / terms.costs[arm]);
  }
  constexpr int halvings = 24;
  double low = 0;
  for (int step = 0; step < halvings; ++step) {
    const double middle = std::midpoint(low, high);
    (is_affordable(middle) ? high : low) = middle;
  }
  return high;
}

void shuffle_ties(Order& order) {
  constexpr std::uint64_t stream = 0x7469'6573;
  Random random(default_seed, stream);
  for (std::uint32_t start = 0; const std::uint32_t end : order.run_ends) {
    std::span run = std::span(order.places).subspan(start, end - start);
    random.shuffle(run);
    start = end;
  }
}

}  // namespace

Priority prioritise(const Effects& effects, const Terms& terms, std::optional<std::size_t> only_arm,
                    const Progress& progress) {
  std::vector<double> merits = effects[only_arm.value_or(0)];
  Priority priority{.arms = std::vector(merits.size(), static_cast<std::uint8_t>(only_arm.value_or(0)))};
  if (!only_arm) {
    const double surcharge = surcharge_for_budget(effects, terms, progress);
    for (std::size_t person = 0; person < merits.size(); ++person) {
      const Offer offer = best_offer(effects, terms, person, surcharge);
      priority.arms[person] = static_cast<std::uint8_t>(offer.arm);
      merits[person] = offer.net;
    }
  }
  priority.order = order_by(merits, progress);
  shuffle_ties(priority.order);
  const auto pays = [&](std::uint32_t person) {
    const std::size_t arm = priority.arms[person];
    return terms.net(effects[arm][person], terms.costs[arm]) > 0;
  };
  const Places& places = priority.order.places;
  priority.paying = static_cast<std::size_t>(std::ranges::find_if_not(places, pays) - places.begin());
  return priority;
}

}  // namespace assay::uplift
