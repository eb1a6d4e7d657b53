// Conversions that come after a delay, in a log that ends (Chapelle 2014), with no form assumed for the delays.
#include "core/attribution/journeys/maturity.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace assay::attribution {
namespace {

/// Delays are classed four to each doubling of one plus their hours, which the leading bits of a float give.
constexpr int dropped_bits = 21;
constexpr std::size_t delay_classes = 80;
constexpr std::uint32_t first_delay_class = std::bit_cast<std::uint32_t>(1.0F) >> dropped_bits;

std::size_t delay_class(double hours) {
  const auto bits = std::bit_cast<std::uint32_t>(1 + static_cast<float>(std::max(hours, 0.0)));
  return std::min<std::size_t>((bits >> dropped_bits) - first_delay_class, delay_classes - 1);
}

double first_hour_of(std::size_t place) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(first_delay_class + place) << dropped_bits) - 1;
}

/// A channel's journeys, timed from its first touch in each.
struct DelayCounts {
  double journeys = 0;
  std::array<double, delay_classes> conversions{};
  std::array<double, delay_classes> cut_off{};   ///< journeys for which the log ends in that class
  std::array<double, delay_classes> followed{};  ///< journeys that the log follows through it, counting fractions

  void count_age(double hours) {
    const std::size_t place = delay_class(hours);
    const double start = first_hour_of(place);
    ++journeys;
    ++cut_off[place];
    // The first class holds the conversions that are made on the touch itself, and those are never cut off.
    followed[place] += place == 0 ? 1 : std::min(1.0, (hours - start) / (first_hour_of(place + 1) - start));
  }

  void add_older_journeys() {
    double older = journeys;
    for (std::size_t i = 0; i < delay_classes; ++i) followed[i] += older -= cut_off[i];
  }

  /// The number of classes through which at least this share of the journeys was followed.
  std::size_t classes_followed(double share) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(followed, [&](double each) { return each > share * journeys; }));
  }
};

std::vector<DelayCounts> count_delays(const Journeys& journeys, const Progress& progress) {
  std::vector<DelayCounts> counts(journeys.channels.size());
  std::vector<const Entry*> last_met(counts.size());
  std::vector<std::size_t> places;
  journeys.for_each_entry(progress, [&](const Entry& entry, std::size_t path_id, std::span<const float> ages) {
    const Path path = journeys.paths[path_id];
    if (places.size() < path.size()) places.resize(path.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < path.size(); ++i) {
      places[count] = i;  // kept by counting, for a branch here would be a coin toss
      count += std::exchange(last_met[path[i]], &entry) != &entry ? 1 : 0;
    }
    const std::span<const std::size_t> firsts(places.data(), count);
    const double hours_left = (journeys.timeline.last - entry.time) / 3600;
    for (const std::size_t i : firsts) {
      DelayCounts& own = counts[path[i]];
      own.count_age(hours_left + 24 * ages[i]);
      if (entry.tally.conversions == 0) continue;
      own.conversions[delay_class(24 * ages[i])] += entry.tally.conversions / static_cast<double>(firsts.size());
    }
  });
  for (DelayCounts& own : counts) own.add_older_journeys();
  return counts;
}

/// A channel's own rate of conversions at each delay serves as far as a quarter of its journeys were followed. Beyond
/// that, the rates of all channels together do, scaled to its level over its latest three doublings of delay.
ChannelMaturity project(const DelayCounts& own, const DelayCounts& all, std::size_t horizon) {
  constexpr std::size_t latest_classes = 12;
  const std::size_t reach = std::min(own.classes_followed(0.25), horizon);
  double pending = 0;
  double variance = 0;
  double seen = 0;
  double expected = 0;
  double beyond = 0;
  for (std::size_t i = 0; i < horizon; ++i) {
    const double unfollowed = own.journeys - own.followed[i];
    const double pooled_rate = all.conversions[i] / all.followed[i];
    if (i >= reach) {
      beyond += unfollowed * pooled_rate;
      continue;
    }
    const double weight = unfollowed / own.followed[i];
    pending += weight * own.conversions[i];
    variance += weight * (weight + 1) * own.conversions[i];
    if (i + latest_classes < reach) continue;
    seen += own.conversions[i];
    expected += own.followed[i] * pooled_rate;
  }
  // One conversion's worth of the pooled level steadies a channel that has shown next to nothing.
  beyond *= (seen + 1) / (expected + 1);
  pending += beyond;
  // Its late delays may well differ from the other channels', which nothing in the log can show.
  constexpr double borrowed_error = 0.5;
  variance += beyond + beyond * beyond * (1 / (seen + 1) + borrowed_error * borrowed_error);
  const double observed = sum_of(own.conversions);
  Estimate matured = normal_interval(observed + pending, std::sqrt(variance));
  matured.low = std::max(matured.low, observed);
  return {observed, matured};
}

void mark_young(std::vector<ChannelMaturity>& channels) {
  constexpr double misleading_growth = 1.2;
  constexpr double glaring_growth = 1.4;
  constexpr double fewest_pending = 10;
  double observed = 0;
  double matured = 0;
  for (const ChannelMaturity& each : channels) {
    observed += each.observed;
    matured += each.matured.value;
  }
  for (ChannelMaturity& each : channels) {
    const double others = std::max(1.0, share_of(matured - each.matured.value, observed - each.observed));
    const double pending = each.matured.value - each.observed;
    const bool is_clear =
        each.matured.low > others * each.observed || each.matured.value > glaring_growth * others * each.observed;
    each.is_young =
        pending >= fewest_pending && is_clear && each.matured.value > misleading_growth * others * each.observed;
  }
}

}  // namespace

Maturity maturity_of(const Journeys& journeys, const Progress& progress) {
  if (!journeys.from_log || journeys.timeline.is_filtered() || sum_of(journeys.tallies).nulls == 0) return {};
  const std::vector<DelayCounts> counts = count_delays(journeys, progress);
  DelayCounts all;
  for (const DelayCounts& own : counts) {
    all.journeys += own.journeys;
    std::ranges::transform(all.conversions, own.conversions, all.conversions.begin(), std::plus());
    std::ranges::transform(all.followed, own.followed, all.followed.begin(), std::plus());
  }
  const std::size_t horizon = all.classes_followed(0.1);
  Maturity maturity{.horizon = first_hour_of(horizon) / 24};
  for (const DelayCounts& own : counts) maturity.channels.push_back(project(own, all, horizon));
  mark_young(maturity.channels);
  return maturity;
}

}  // namespace assay::attribution
