#include "core/selection/structure/hierarchy.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/base/vectorised.h"

namespace assay::selection {
namespace {

/// Rescaling a feature moves its point by rounding error. Scores this close are ties, which the earlier feature wins.
constexpr float rounding_slack = 1e-4F;
constexpr int most_sweeps = 6;

/// A feature, turned to face the centre of its cluster.
struct Member {
  Feature feature = 0;
  float sign = 1;
};
using Members = std::vector<Member>;

float facing(float product) { return product < -rounding_slack ? -1 : 1; }

template <class Score>
std::size_t best_place(std::size_t count, Score score) {
  std::size_t best = 0;
  float highest = score(0);
  for (std::size_t place = 1; place < count; ++place) {
    if (const float own = score(place); own > highest + rounding_slack) {
      best = place;
      highest = own;
    }
  }
  return best;
}

/// The signed sum of a cluster's points. 2-means maximises the clusters' squared sums, each over its size.
class Centre {
 public:
  explicit Centre(std::size_t rows) : sum_(rows) {}

  float size() const { return size_; }
  float product(std::span<const float> point) const { return dot(sum_, point); }

  float gain_of_adding(float product) const {
    return (square_ + 2 * std::abs(product) + 1) / (size_ + 1) - square_ / size_;
  }
  float loss_of_removing(float product) const { return square_ / size_ - (square_ - 2 * product + 1) / (size_ - 1); }

  void change(std::span<const float> point, float sign, float size_change) {
    add_scaled(sum_, point, sign);
    square_ = dot(sum_, sum_);
    size_ += size_change;
  }

 private:
  std::vector<float> sum_;
  float square_ = 0;
  float size_ = 0;
};

/// The member nearest the centre of all, and the one least like it.
std::array<std::size_t, 2> starting_pair(const Matrix& points, const Members& members) {
  Centre all(points.rows());
  for (const Member& member : members)
    all.change(points[member.feature], facing(all.product(points[member.feature])), 1);
  const std::size_t first = best_place(members.size(), [&](std::size_t place) {
    return std::abs(all.product(points[members[place].feature])) / all.size();
  });
  const std::size_t second = best_place(members.size(), [&](std::size_t place) {
    return place == first ? -2 : -std::abs(dot(points[members[first].feature], points[members[place].feature]));
  });
  return {first, second};
}

/// Hartigan's method. Lloyd's would leave each point where it began, for in so many dimensions a point is nearest to
/// whichever centre it is part of.
std::array<Members, 2> two_means(const Matrix& points, Members members, const Progress& progress) {
  const std::array<std::size_t, 2> seeds = starting_pair(points, members);
  std::array<Centre, 2> centres = {Centre(points.rows()), Centre(points.rows())};
  std::vector<std::size_t> sides(members.size());
  for (std::size_t place = 0; place < members.size(); ++place) {
    const std::span<const float> point = points[members[place].feature];
    const std::array<float, 2> products = {dot(point, points[members[seeds[0]].feature]),
                                           dot(point, points[members[seeds[1]].feature])};
    // Ties, as between constants or exact copies, alternate so that the tree stays shallow.
    const float lean = std::abs(products[1]) - std::abs(products[0]);
    sides[place] = std::abs(lean) <= rounding_slack ? place % 2 : static_cast<std::size_t>(lean > 0);
    if (place == seeds[0] || place == seeds[1]) sides[place] = static_cast<std::size_t>(place == seeds[1]);
    members[place].sign = facing(products[sides[place]]);
    centres[sides[place]].change(point, members[place].sign, 1);
  }

  bool moved = true;
  for (int sweep = 0; sweep < most_sweeps && std::exchange(moved, false); ++sweep) {
    progress.check();
    for (std::size_t place = 0; place < members.size(); ++place) {
      const std::span<const float> point = points[members[place].feature];
      Centre& own = centres[sides[place]];
      Centre& other = centres[1 - sides[place]];
      if (own.size() == 1) continue;
      const float product = other.product(point);
      const float loss = own.loss_of_removing(members[place].sign * own.product(point));
      if (other.gain_of_adding(product) <= loss + 10 * rounding_slack) continue;
      own.change(point, -members[place].sign, -1);
      members[place].sign = facing(product);
      other.change(point, members[place].sign, 1);
      sides[place] = 1 - sides[place];
      moved = true;
    }
  }

  std::array<Members, 2> halves;
  for (std::size_t place = 0; place < members.size(); ++place) halves[sides[place]].push_back(members[place]);
  if (halves[0].size() < halves[1].size()) std::swap(halves[0], halves[1]);
  return halves;
}

/// A few coordinates of one point.
using Coordinates = std::array<float, 32>;

/// By bisection, in all the coordinates at once, which is many times quicker than selecting in each.
ASSAY_VECTORISED Coordinates medians_of(std::span<const Coordinates> points) {
  constexpr int halvings = 20;
  constexpr std::size_t lanes = std::tuple_size_v<Coordinates>;
  Coordinates low = points.front();
  Coordinates high = low;
  for (const Coordinates& point : points) {
    for (std::size_t i = 0; i < lanes; ++i) {
      low[i] = point[i] < low[i] ? point[i] : low[i];
      high[i] = point[i] > high[i] ? point[i] : high[i];
    }
  }
  // For an even number the two middle values are closed in on separately.
  Coordinates medians{};
  for (const std::size_t rank : {(points.size() - 1) / 2, points.size() / 2}) {
    Coordinates guess = low;
    for (int halving = 1; halving <= halvings; ++halving) {
      const float share = 1 / static_cast<float>(1 << halving);
      Coordinates higher;
      for (std::size_t i = 0; i < lanes; ++i) higher[i] = guess[i] + share * (high[i] - low[i]);
      std::array<std::int32_t, lanes> below{};
      for (const Coordinates& point : points) {
        for (std::size_t i = 0; i < lanes; ++i) below[i] += point[i] < higher[i] ? 1 : 0;
      }
      for (std::size_t i = 0; i < lanes; ++i)
        guess[i] = below[i] <= static_cast<std::int32_t>(rank) ? higher[i] : guess[i];
    }
    for (std::size_t i = 0; i < lanes; ++i) medians[i] += guess[i] / 2;
  }
  return medians;
}

std::size_t nearest_the_median(const Matrix& points, const Members& members, const Progress& progress) {
  if (members.size() <= 2) return 0;
  // A thousand coordinates place the median well.
  const std::size_t sampled = std::min<std::size_t>(points.rows(), 1000);
  const std::size_t stride = points.rows() / sampled;
  std::vector<Coordinates> block(members.size());
  std::vector<float> products(members.size());
  std::vector<float> squares(members.size());
  for (std::size_t first = 0; first < sampled; first += block.front().size()) {
    progress.check();
    const std::size_t count = std::min(block.front().size(), sampled - first);
    for (std::size_t m = 0; m < members.size(); ++m) {
      const std::span<const float> point = points[members[m].feature];
      block[m] = {};
      for (std::size_t i = 0; i < count; ++i) block[m][i] = members[m].sign * point[(first + i) * stride];
    }
    const Coordinates medians = medians_of(block);
    for (std::size_t m = 0; m < members.size(); ++m) {
      products[m] += dot(block[m], medians);
      squares[m] += dot(block[m], block[m]);
    }
  }
  return best_place(members.size(),
                    [&](std::size_t m) { return squares[m] > 0 ? products[m] / std::sqrt(squares[m]) : 0; });
}

}  // namespace

Hierarchy build_hierarchy(const Matrix& points, const Progress& progress) {
  struct Cluster {
    Members members;
    Feature parent;
  };
  std::vector<Cluster> waiting;
  const auto divide = [&](Members members, Feature parent) {
    if (members.size() <= 2) {
      for (; !members.empty(); members.pop_back()) waiting.push_back({{members.back()}, parent});
      return;
    }
    auto [larger, smaller] = two_means(points, std::move(members), progress);
    // The smaller half is listed first, so that it stays in sight of its parent.
    waiting.push_back({std::move(larger), parent});
    waiting.push_back({std::move(smaller), parent});
  };

  Members all(points.columns());
  for (Feature feature = 0; feature < all.size(); ++feature) all[feature].feature = feature;
  divide(std::move(all), no_feature);

  Hierarchy hierarchy{.parents = Features(points.columns())};
  while (!waiting.empty()) {
    Cluster cluster = std::move(waiting.back());
    waiting.pop_back();
    const std::size_t place = nearest_the_median(points, cluster.members, progress);
    const Feature representative = cluster.members[place].feature;
    hierarchy.order.push_back(representative);
    hierarchy.parents[representative] = cluster.parent;
    cluster.members.erase(cluster.members.begin() + static_cast<std::ptrdiff_t>(place));
    divide(std::move(cluster.members), representative);
  }
  return hierarchy;
}

}  // namespace assay::selection
