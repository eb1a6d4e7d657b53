#include "core/selection/structure/groups.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <cmath>
#include <map>
#include <utility>

#include "core/base/parallel.h"
#include "core/learn/numeric/dense.h"

namespace assay::selection {
namespace {

constexpr std::size_t most_stand_ins = 12;

/// So that exact copies reach a threshold of one in single precision.
constexpr double threshold_slack = 1e-5;

/// The features' points one after another, each padded with zeros to `width`.
std::vector<float> padded_points(const Matrix& points, std::span<const Feature> features, std::size_t width) {
  std::vector<float> cells(features.size() * width);
  for (std::size_t i = 0; i < features.size(); ++i) std::ranges::copy(points[features[i]], &cells[i * width]);
  return cells;
}

/// The correlations of each of `some` with each of `all`, a column for each of the former.
Matrix correlations(const Matrix& points, std::span<const Feature> some, std::span<const Feature> all,
                    const Progress& progress) {
  Matrix result(all.size(), some.size());
  if (some.empty()) return result;
  const std::size_t width = learn::round_up(points.rows(), learn::tile_columns);
  const std::vector<float> own = padded_points(points, some, width);
  parallel_blocks(all.size(), 24, [&](std::size_t begin, std::size_t end) {
    progress.check();
    const std::vector<float> others = padded_points(points, all.subspan(begin, end - begin), width);
    learn::multiply_by_transpose({own.data(), some.size(), width, width}, {others.data(), end - begin, width, width},
                                 &result[0][begin], all.size());
    for (std::size_t i = 0; i < some.size(); ++i) {
      for (float& value : result[i].subspan(begin, end - begin)) value = std::clamp(value, -1.0F, 1.0F);
    }
  });
  return result;
}

/// Calls `visit` with each place in `features` and its correlations with those before it, never holding them all.
template <class Visit>
void for_each_correlations(const Matrix& points, std::span<const Feature> features, const Progress& progress,
                           Visit visit) {
  constexpr std::size_t at_once = 256;
  for (std::size_t begin = 0; begin < features.size(); begin += at_once) {
    const std::span<const Feature> so_far = features.first(std::min(begin + at_once, features.size()));
    const Matrix part = correlations(points, so_far.subspan(begin), so_far, progress);
    for (std::size_t i = 0; i < part.columns(); ++i) visit(begin + i, part[i].first(begin + i));
  }
}

void offer_stand_in(StandIns& stand_ins, Feature feature, float value) {
  if (stand_ins.features.size() == most_stand_ins) {
    if (std::abs(value) <= std::abs(stand_ins.correlations.back())) return;
    stand_ins.features.pop_back();
    stand_ins.correlations.pop_back();
  }
  const auto place =
      std::ranges::count_if(stand_ins.correlations, [&](float own) { return std::abs(own) >= std::abs(value); });
  stand_ins.features.insert(stand_ins.features.begin() + place, feature);
  stand_ins.correlations.insert(stand_ins.correlations.begin() + place, value);
}

/// Complete linkage by nearest-neighbour chains, in time and space quadratic in the features.
class Linkage {
 public:
  Linkage(const Matrix& points, const Features& features, const Progress& progress) : progress_(progress) {
    links_.reserve(features.size() * features.size() / 2);
    for_each_correlations(points, features, progress, [&](std::size_t place, std::span<const float> row) {
      for (const float value : row) links_.push_back(static_cast<std::uint16_t>(std::lround(std::abs(value) * steps)));
      open_.push_back({.members = {features[place]}, .weakest = 1});
    });
  }

  std::vector<Group> groups(double threshold) && {
    std::vector<Group> closed;
    std::vector<std::size_t> chain;
    for (std::size_t start = 0; start < open_.size();) {
      progress_.check();
      if (open_[start].members.empty()) {
        ++start;
        continue;
      }
      if (chain.empty()) chain.push_back(start);
      const std::size_t last = chain.back();
      const std::size_t before = chain.size() > 1 ? chain[chain.size() - 2] : last;
      const std::size_t next = nearest(last, before);
      if (next == last || link(last, next) < std::floor(threshold * steps)) {
        // Links only ever weaken, so nothing can join this cluster later.
        if (Group group = std::exchange(open_[last], {}); group.members.size() > 1) closed.push_back(std::move(group));
        chain.pop_back();
      } else if (next == before) {
        merge(std::min(last, next), std::max(last, next));
        chain.resize(chain.size() - 2);
      } else {
        chain.push_back(next);
      }
    }
    return closed;
  }

 private:
  static constexpr double steps = 50000;

  std::uint16_t& link(std::size_t a, std::size_t b) { return a < b ? link(b, a) : links_[a * (a - 1) / 2 + b]; }

  /// `favourite` wins ties, which keeps a chain from running in a circle.
  std::size_t nearest(std::size_t cluster, std::size_t favourite) {
    std::size_t best = favourite;
    for (std::size_t other = 0; other < open_.size(); ++other) {
      if (other == cluster || open_[other].members.empty()) continue;
      if (best == cluster || link(cluster, other) > link(cluster, best)) best = other;
    }
    return best;
  }

  void merge(std::size_t into, std::size_t from) {
    const Group joining = std::exchange(open_[from], {});
    open_[into].weakest = link(into, from) / steps;
    append(open_[into].members, joining.members);
    for (std::size_t other = 0; other < open_.size(); ++other) {
      if (other != into && !open_[other].members.empty())
        link(into, other) = std::min(link(into, other), link(from, other));
    }
  }

  std::vector<std::uint16_t> links_;  ///< the lower triangle of absolute correlations, in steps
  std::vector<Group> open_;
  Progress progress_;
};

void put_central_first(const Matrix& points, Features& members) {
  std::ranges::sort(members);
  std::vector<float> centre(points.rows());
  for (const Feature member : members) {
    add_scaled(centre, points[member], std::copysign(1.0F, dot(points[members.front()], points[member])));
  }
  std::map<Feature, long> closeness;  // rounded, so that the two of a pair tie
  for (const Feature member : members) {
    closeness[member] = std::lround(1e4 * std::abs(dot(centre, points[member])) / static_cast<double>(members.size()));
  }
  std::ranges::stable_sort(members, std::greater(), [&](Feature member) { return closeness[member]; });
}

}  // namespace

float correlation(const Matrix& points, Feature first, Feature second) {
  return std::clamp(dot(points[first], points[second]), -1.0F, 1.0F);
}

Likeness find_likeness(const Matrix& points, double threshold, const Progress& progress) {
  threshold -= threshold_slack;
  const Features all = all_features(points.columns());

  // No group reaches beyond the features that high correlations connect, and those sets are mostly small.
  Likeness likeness{.stand_ins = std::vector<StandIns>(all.size())};
  boost::disjoint_sets_with_storage<> connected(all.size());
  for_each_correlations(points, all, progress, [&](std::size_t feature, std::span<const float> row) {
    for (std::size_t other = 0; other < feature; ++other) {
      if (std::abs(row[other]) >= threshold) connected.union_set(feature, other);
      if (std::abs(row[other]) < stand_in_floor) continue;
      offer_stand_in(likeness.stand_ins[feature], all[other], row[other]);
      offer_stand_in(likeness.stand_ins[other], all[feature], row[other]);
    }
  });
  std::map<std::size_t, Features> components;
  for (const Feature feature : all) components[connected.find_set(std::size_t{feature})].push_back(feature);

  for (const auto& [root, features] : components) {
    if (features.size() == 1) continue;
    for (Group& group : Linkage(points, features, progress).groups(threshold)) {
      put_central_first(points, group.members);
      likeness.groups.push_back(std::move(group));
    }
  }
  std::ranges::sort(likeness.groups, {},
                    [](const Group& group) { return std::pair(-std::ssize(group.members), group.members.front()); });
  return likeness;
}

}  // namespace assay::selection
