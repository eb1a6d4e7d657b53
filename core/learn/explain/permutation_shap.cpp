// Shapley values by sampling permutations (Štrumbelj and Kononenko 2014).

#include "core/learn/explain/permutation_shap.h"

#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "core/base/random.h"
#include "core/base/vectorised.h"
#include "core/learn/numeric/dense.h"

namespace assay::learn {
namespace {

std::size_t walk_count(const Kernel& kernel, const Model& model) {
  constexpr std::size_t affordable_steps = 1'000'000;
  constexpr std::size_t fewest_walks = 8;
  const std::size_t steps = std::max<std::size_t>(1, kernel.axes.size() * kernel.landmarks());
  return std::min<std::size_t>(model.background.rows, std::max(fewest_walks, affordable_steps / steps / 2 * 2));
}

/// The floor keeps products clear of subnormal numbers, which are a hundred times slower.
ASSAY_VECTORISED void multiply_factors(const float* a, const float* b, float* products, std::size_t count) {
  constexpr float floor = 1e-12F;
  for (std::size_t i = 0; i < count; ++i) {
    const float product = a[i] * b[i];
    products[i] = product < floor ? floor : product;
  }
}

}  // namespace

template <class CellOf>
std::vector<float> PermutationShap::factors(CellOf cell_of) const {
  const std::size_t landmarks = kernel_.landmarks();
  std::vector<float> distances(players_.size() * landmarks);
  for (std::size_t player = 0; player < players_.size(); ++player) {
    for (const KernelAxis* axis : players_[player].axes) {
      axis->add_distances(cell_of(axis->input), std::span(distances).subspan(player * landmarks, landmarks));
    }
  }
  distances_to_bumps(distances);
  return distances;
}

template <class CellOf>
std::vector<double> PermutationShap::exact_values(CellOf cell_of) const {
  std::vector<float> distances(kernel_.landmarks());
  for (const KernelAxis& axis : kernel_.axes) axis.add_distances(cell_of(axis.input), distances);
  std::vector<double> values;
  for (std::size_t output = 0; output < kernel_.weights.size(); ++output) {
    values.push_back(kernel_.value(distances, output));
  }
  return values;
}

PermutationShap::PermutationShap(const Kernel& kernel, const Model& model)
    : kernel_(kernel), baselines_(kernel.weights.size()) {
  std::map<std::size_t, std::vector<const KernelAxis*>> by_column;
  for (const KernelAxis& axis : kernel.axes) by_column[model.encoding.inputs[axis.input].column].push_back(&axis);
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
  const auto cell_of = [&](std::size_t input) { return background.cell(row, input); };
  const std::size_t landmarks = kernel_.landmarks();
  const std::vector<float> own = factors(cell_of);
  Walk walk{.order = std::move(order), .unreplaced = std::vector<float>(own.size(), 1), .start = exact_values(cell_of)};
  for (std::size_t step = players_.size() - 1; step > 0; --step) {
    float* later = walk.unreplaced.data() + step * landmarks;
    multiply_factors(later, own.data() + walk.order[step] * landmarks, later - landmarks, landmarks);
  }
  return walk;
}

/// The mean change that each player makes, by output and then player.
std::vector<double> PermutationShap::walk_all(const std::vector<float>& own) const {
  const std::size_t landmarks = kernel_.landmarks();
  std::vector<double> changes(weights_.size() * players_.size());
  std::vector<float> replaced;
  std::vector<float> next(landmarks);
  std::vector<float> bumps(landmarks);
  for (const Walk& walk : walks_) {
    replaced.assign(landmarks, 1);
    std::vector<double> reached = walk.start;
    for (std::size_t step = 0; step < players_.size(); ++step) {
      multiply_factors(replaced.data(), own.data() + walk.order[step] * landmarks, next.data(), landmarks);
      replaced.swap(next);
      multiply_factors(replaced.data(), walk.unreplaced.data() + step * landmarks, bumps.data(), landmarks);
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
  const auto cell_of = [&](std::size_t input) { return features.cell(row, input); };
  const std::vector<double> changes = walk_all(factors(cell_of));
  const std::vector<double> exact = exact_values(cell_of);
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
