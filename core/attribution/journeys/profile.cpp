#include "core/attribution/journeys/profile.h"

#include <algorithm>

namespace assay::attribution {
namespace {

constexpr std::size_t top_path_count = 100;
constexpr std::size_t never = ~std::size_t{0};

void count_reach(const Journeys& journeys, Profile& profile) {
  const std::size_t channel_count = journeys.channels.size();
  profile.reached.resize(channel_count);
  profile.by_length.resize(length_classes);
  std::vector<std::size_t> last_met(channel_count, never);
  for (std::size_t i = 0; i < journeys.paths.size(); ++i) {
    const Path path = journeys.paths[i];
    const JourneyTotals& tally = journeys.tallies[i];
    const std::array<JourneyTotals, 2> if_new = {JourneyTotals(), tally};  // a branch here would be a coin toss
    for (const Channel channel : path) {
      profile.reached[channel] += if_new[last_met[channel] != i ? 1 : 0];
      last_met[channel] = i;
    }
    profile.by_length[std::min(path.size(), length_classes) - 1] += tally;
    profile.mean_length += static_cast<double>(path.size()) * tally.journeys() / profile.total.journeys();
  }
}

Parts parts_of(const Journeys& journeys) {
  const std::vector<double> zeros(journeys.channels.size());
  Parts parts{zeros, zeros, zeros, zeros};
  std::vector<std::size_t> last_met(zeros.size(), never);
  for (std::size_t i = 0; i < journeys.paths.size(); ++i) {
    const double conversions = journeys.tallies[i].conversions;
    if (conversions == 0) continue;
    const Path path = journeys.paths[i];
    if (has_one_channel(path)) {
      parts.alone[path.front()] += conversions;
      continue;
    }
    parts.opens[path.front()] += conversions;
    parts.closes[path.back()] += conversions;
    for (const Channel channel : path.subspan(1, path.size() - 2)) {
      if (last_met[channel] != i) parts.assists[channel] += conversions;
      last_met[channel] = i;
    }
  }
  return parts;
}

void count_moves(const Journeys& journeys, Profile& profile) {
  std::vector<Moves> steps(flow_steps + 1);  // the last takes all later steps
  for (std::size_t i = 0; i < journeys.paths.size(); ++i) {
    const JourneyTotals tally = journeys.tallies[i];
    std::size_t from = Moves::start;
    std::size_t step = 0;
    for (const Channel channel : journeys.paths[i]) {
      const std::size_t to = std::min<std::size_t>(channel, Moves::others);
      steps[step].at(from, to) += tally.journeys();
      from = to;
      step = std::min(step + 1, flow_steps);
    }
    steps[step].at(from, Moves::conversion) += tally.conversions;
    steps[step].at(from, Moves::loss) += tally.nulls;
  }
  for (const Moves& step : steps) {
    std::ranges::transform(profile.moves.counts, step.counts, profile.moves.counts.begin(), std::plus());
  }
  profile.steps.assign(steps.begin() + 1, steps.end() - 1);
}

void find_top_paths(const Journeys& journeys, Profile& profile) {
  std::vector<std::size_t> converting;
  for (std::size_t i = 0; i < journeys.paths.size(); ++i) {
    if (journeys.tallies[i].conversions > 0) converting.push_back(i);
  }
  const auto top = std::span(converting).first(std::min(converting.size(), top_path_count));
  std::ranges::partial_sort(converting, converting.begin() + std::ssize(top), {}, [&](std::size_t i) {
    return std::tuple(-journeys.tallies[i].conversions, journeys.paths[i].size(), i);
  });
  for (const std::size_t i : top) {
    profile.top_paths.add(journeys.paths[i]);
    profile.top_tallies.push_back(journeys.tallies[i]);
  }
}

/// Systematic sampling in proportion to size, in which a path's conversions weigh as much as its journeys do.
void sample_paths(const Journeys& journeys, Profile& profile) {
  constexpr double most_kept = 50'000;
  double due = 0.5;
  for (std::size_t i = 0; i < journeys.paths.size(); ++i) {
    const JourneyTotals& tally = journeys.tallies[i];
    const double size =
        (tally.journeys() / profile.total.journeys() + tally.conversions / profile.total.conversions) / 2;
    const double chance = profile.distinct_paths <= most_kept ? 1 : std::min(1.0, most_kept * size);
    due += chance;
    if (due < 1) continue;
    due -= 1;
    profile.paths.add(journeys.paths[i]);
    profile.conversions_by_path.push_back(tally.conversions / chance);
    profile.nulls_by_path.push_back(tally.nulls / chance);
  }
}

void count_days(std::vector<float> days, Profile& profile) {
  if (days.empty()) return;
  profile.by_days.resize(day_classes.size() + 1);
  for (const float each : days) ++profile.by_days[std::ranges::upper_bound(day_classes, each) - day_classes.begin()];
  const auto upper = days.begin() + std::ssize(days) / 2;
  std::ranges::nth_element(days, upper);
  profile.median_days = days.size() % 2 == 1 ? *upper : std::midpoint(*upper, *std::max_element(days.begin(), upper));
}

}  // namespace

Profile profile_of(const Journeys& journeys, const Progress& progress) {
  Profile profile{.total = sum_of(journeys.tallies),
                  .distinct_paths = static_cast<double>(journeys.paths.size()),
                  .touches = journeys.touches,
                  .parts = parts_of(journeys)};
  count_reach(journeys, profile);
  progress.check();
  count_moves(journeys, profile);
  find_top_paths(journeys, profile);
  sample_paths(journeys, profile);
  count_days(journeys.days_to_convert, profile);
  return profile;
}

}  // namespace assay::attribution
