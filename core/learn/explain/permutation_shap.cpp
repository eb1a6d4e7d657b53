// Shapley values by sampling permutations (Štrumbelj and Kononenko 2014).

#include "core/learn/explain/permutation_shap.h"

#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "core/base/random.h"
#include "core/base/vectorised.h"
#include "core/learn/numeric/dense.h"
#include "core/learn/numeric/vector_math.h"

namespace assay::learn {
namespace {

std::size_t walk_count(const Kernel& kernel, const Model& model) {
  constexpr std::size_t affordable_steps = 1'000'000;
  constexpr std::size_t fewest_walks = 8;
  const std::size_t steps = std::max<std::size_t>(1, kernel.axes.size() * kernel.landmarks());
  return std::min<std::size_t>(model.background.rows, std::max(fewest_walks, affordable_steps / steps / 2 * 2));
}

/// Adds a player's `parts` to those `replaced`, and sets the bumps that the walk has then reached.
ASSAY_VECTORISED void take_step(const float* parts, float* __restrict replaced, const float* unreplaced, float cross,
                                float* __restrict bumps, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    replaced[i] += parts[i];
    bumps[i] = fast_exp(-(replaced[i] + unreplaced[i] + cross));
  }
}

}  // namespace

std::vector<float> PermutationShap::parts_at(std::span<const float> places) const {
  const std::size_t landmarks = kernel_.landmarks();
  std::vector<float> parts(players_.size() * landmarks);
  for (std::size_t player = 0; player < players_.size(); ++player) {
    for (const std::size_t axis : players_[player].axes) {
      metric_.add_axis_part(axis, places[axis], std::span(parts).subspan(player * landmarks, landmarks));
    }
  }
  return parts;
}

std::vector<double> PermutationShap::exact_values(std::span<const float> places) const {
  std::vector<float> distances(kernel_.landmarks());
  metric_.measure(places, distances);
  std::vector<double> values;
  for (std::size_t output = 0; output < kernel_.weights.size(); ++output) {
    values.push_back(kernel_.value(distances, output));
  }
  return values;
}

PermutationShap::PermutationShap(const Kernel& kernel, const Model& model)
    : kernel_(kernel), metric_(kernel), baselines_(kernel.weights.size()) {
  std::map<std::size_t, std::vector<std::size_t>> by_column;
  for (std::size_t axis = 0; axis < kernel.axes.size(); ++axis) {
    by_column[model.encoding.inputs[kernel.axes[axis].input].column].push_back(axis);
  }
  for (auto& [column, axes] : by_column) players_.push_back({column, std::move(axes)});

  for (const std::vector<double>& weights : kernel.weights) {
    for (const double weight : weights) weight_unit_ = std::max(weight_unit_, std::abs(weight));
  }
  for (const std::vector<double>& weights : kernel.weights) {
    std::vector<float>& scaled = weights_.emplace_back();
    for (const double weight : weights) scaled.push_back(static_cast<float>(weight / weight_unit_));
  }

  const std::size_t count = walk_count(kernel, model);
  std::vector<std::size_t> order(players_.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  Random random(default_seed);
  for (std::size_t i = 0; i < count; ++i) {
    // An order and its reverse share out each interaction of two columns evenly.
    if (i % 2 == 0) {
      random.shuffle(order);
    } else {
      std::ranges::reverse(order);
    }
    walks_.push_back(plan_walk(model.background, i * model.background.rows / count, order));
    for (std::size_t output = 0; output < baselines_.size(); ++output) {
      baselines_[output] += walks_.back().start[output] / static_cast<double>(count);
    }
  }
}

PermutationShap::Walk PermutationShap::plan_walk(const Background& background, std::size_t row,
                                                 std::vector<std::size_t> order) const {
  const std::size_t landmarks = kernel_.landmarks();
  Walk walk{.order = std::move(order),
            .places = kernel_.places_of([&](std::size_t input) { return background.cell(row, input); })};
  walk.start = exact_values(walk.places);
  const std::vector<float> parts = parts_at(walk.places);
  walk.unreplaced.resize(parts.size() - landmarks);
  append(walk.unreplaced, metric_.landmark_parts());
  for (std::size_t step = players_.size() - 1; step > 0; --step) {
    float* later = walk.unreplaced.data() + step * landmarks;
    std::transform(later, later + landmarks, &parts[walk.order[step] * landmarks], later - landmarks, std::plus());
  }
  return walk;
}

/// The mean change that each player makes, by output and then player.
std::vector<double> PermutationShap::walk_all(std::span<const float> places) const {
  const std::size_t landmarks = kernel_.landmarks();
  const std::vector<float> parts = parts_at(places);
  std::vector<double> changes(weights_.size() * players_.size());
  std::vector<float> replaced;
  std::vector<float> bumps(landmarks);
  for (const Walk& walk : walks_) {
    replaced.assign(landmarks, 0);
    std::vector<double> reached = walk.start;
    std::vector<float> mixed = walk.places;
    float cross = metric_.cross_term(mixed);
    for (std::size_t step = 0; step < players_.size(); ++step) {
      for (const std::size_t axis : players_[walk.order[step]].axes) {
        cross += 2 * (places[axis] - mixed[axis]) * metric_.projection(axis, mixed);
        mixed[axis] = places[axis];
      }
      take_step(&parts[walk.order[step] * landmarks], replaced.data(), &walk.unreplaced[step * landmarks], cross,
                bumps.data(), landmarks);
      for (std::size_t output = 0; output < weights_.size(); ++output) {
        const double value = weight_unit_ * dot(bumps.data(), weights_[output].data(), landmarks);
        changes[output * players_.size() + walk.order[step]] += value - std::exchange(reached[output], value);
      }
    }
  }
  for (double& change : changes) change /= static_cast<double>(walks_.size());
  return changes;
}

void PermutationShap::add(const Features& features, Row row, std::span<double> values) const {
  const std::vector<float> places = kernel_.places_of(features, row);
  const std::vector<double> changes = walk_all(places);
  const std::vector<double> exact = exact_values(places);
  const std::size_t columns = values.size() / exact.size();
  for (std::size_t output = 0; output < exact.size(); ++output) {
    const auto own = std::span(changes).subspan(output * players_.size(), players_.size());
    // The walks run in single precision. What that loses is shared evenly, so that the parts add up exactly.
    const double lost = exact[output] - baselines_[output] - std::accumulate(own.begin(), own.end(), 0.0);
    for (std::size_t player = 0; player < own.size(); ++player) {
      values[output * columns + players_[player].column] += own[player] + lost / static_cast<double>(own.size());
    }
  }
}

std::size_t PermutationShap::work(const Kernel& kernel, const Model& model) {
  return walk_count(kernel, model) * kernel.axes.size() * kernel.landmarks();
}

}  // namespace assay::learn
