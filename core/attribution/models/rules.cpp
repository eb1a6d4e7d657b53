#include "core/attribution/models/rules.h"

#include <algorithm>
#include <bitset>

#include "core/attribution/input/channels.h"
#include "core/attribution/input/words.h"

namespace assay::attribution {
namespace {

/// 1 for the first touch by each channel, and 0 for its others.
void mark_first_touches(Path path, std::vector<double>& shares) {
  std::bitset<channel_limit> seen;
  shares.resize(path.size());
  for (std::size_t i = 0; i < path.size(); ++i) {
    shares[i] = seen[path[i]] ? 0 : 1;
    seen[path[i]] = true;
  }
}

void scale_to_one(std::vector<double>& shares) {
  const double total = sum_of(shares);
  for (double& share : shares) share /= total;
}

}  // namespace

Rules::Rules(const Names& channels, const Settings& settings)
    : direct_(channels_listed(settings.direct, channels, "direct")), half_life_(settings.half_life) {
  // To AppsFlyer, whose column this is, “organic” is a visit that nothing led to. Elsewhere it is unpaid search.
  const bool is_media_source = spells(settings.channel, {"mediasource"});
  const auto is_direct = [&](const std::string& name) {
    return means_direct(name) || (is_media_source && spells(name, {"organic"}));
  };
  if (settings.direct.empty()) std::transform(channels.begin(), channels.end(), direct_.begin(), is_direct);
}

void Rules::split(Model rule, Path path, std::span<const float> ages, std::vector<double>& shares) const {
  const std::size_t length = path.size();
  shares.assign(length, 0);
  switch (rule) {
    case Model::First:
      shares.front() = 1;
      break;
    case Model::Last:
      shares.back() = 1;
      break;
    case Model::LastNonDirect: {
      const auto found = std::find_if(path.rbegin(), path.rend(), [&](Channel each) { return !direct_[each]; });
      shares.rbegin()[found == path.rend() ? 0 : found - path.rbegin()] = 1;
      break;
    }
    case Model::Linear:
      shares.assign(length, 1);
      break;
    case Model::Position:
      if (length > 2) shares.assign(length, 0.2 / static_cast<double>(length - 2));
      shares.front() = shares.back() = 0.4;
      break;
    case Model::Decay:
      // From the latest touch, so that the shares of a very old journey do not all round to zero.
      for (std::size_t i = 0; i < length; ++i) {
        shares[i] = std::exp2((static_cast<double>(ages.back()) - ages[i]) / half_life_);
      }
      break;
    default:
      mark_first_touches(path, shares);
  }
  scale_to_one(shares);
}

Credit Rules::credit(Model rule, const Journeys& journeys, const Progress& progress) const {
  Credit credit = Credit::none(journeys.channels.size());
  std::vector<double> shares;
  journeys.for_each_conversion(progress, [&](const Entry& entry, std::size_t path_id, std::span<const float> ages) {
    const Path path = journeys.paths[path_id];
    split(rule, path, ages, shares);
    for (std::size_t i = 0; i < path.size(); ++i) credit.give(path[i], entry.tally, shares[i]);
  });
  return credit;
}

Credit last_touch_credit(const Sequences& paths, std::span<const JourneyTotals> tallies, std::size_t channel_count) {
  Credit credit = Credit::none(channel_count);
  for (std::size_t i = 0; i < paths.size(); ++i) credit.give(paths[i].back(), tallies[i], 1);
  return credit;
}

Credit equal_credit(const Sequences& paths, std::span<const JourneyTotals> tallies, std::size_t channel_count) {
  Credit credit = Credit::none(channel_count);
  std::vector<double> shares;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    mark_first_touches(paths[i], shares);
    scale_to_one(shares);
    for (std::size_t touch = 0; touch < shares.size(); ++touch) credit.give(paths[i][touch], tallies[i], shares[touch]);
  }
  return credit;
}

}  // namespace assay::attribution
